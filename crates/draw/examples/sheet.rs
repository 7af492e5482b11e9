//! Writes every drawing, large and at 24 pixels, to the PNG file named by the argument.

use nightrider_draw::{art_names, art_svg, png};

const COLUMNS: usize = 6;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name the PNG file to write")?;
    let mut body = String::new();
    for (index, name) in art_names().enumerate() {
        for dark in [false, true] {
            let (x, y) = (index % COLUMNS * 140 + usize::from(dark) * 70, index / COLUMNS * 80);
            let square = if (index + usize::from(dark)) % 3 == 0 { "#b58c64" } else { "#efdfc0" };
            let art = art_svg(name, dark).ok_or("a listed drawing is missing")?;
            body += &format!(
                r#"<g transform="translate({x} {y})"><rect width="70" height="80" fill="{square}"/>
                <g transform="scale(1.1)">{art}</g><g transform="translate(27 65)scale(.2)">{art}</g></g>"#
            );
        }
    }
    let (width, height) = (COLUMNS * 140, art_names().count().div_ceil(COLUMNS) * 80);
    let sheet =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>"#);
    Ok(std::fs::write(path, png(&sheet)?)?)
}
