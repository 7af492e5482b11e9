//! Cuts a Betza string into its terms, whether or not they are valid.

/// Cuts after each atom with its range, and after each closing bracket.
pub fn split(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = match text.find(|letter: char| letter.is_ascii_uppercase() || "[@".contains(letter)) {
            None => text.len(),
            Some(start) if text[start..].starts_with('[') => text.find(']').map_or(text.len(), |end| end + 1),
            Some(start) => {
                let (atom, rest) = text[start..].split_at(1);
                let rest = rest.strip_prefix(atom).unwrap_or(rest).trim_start_matches(['X', 'Y']);
                text.len()
                    - rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '*').len()
            }
        };
        let term;
        (term, text) = text.split_at(end);
        (!term.is_empty()).then_some(term)
    })
}
