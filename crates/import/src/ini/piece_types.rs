//! Fairy-Stockfish's piece types. Options speak of types, and letters only name them.

/// A row of the table of types, a custom piece, or the king. Their order sorts the hand in a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(u8);

/// The key, the name that people read, and the moves in Fairy-Stockfish's dialect.
const TABLE: [(&str, &str, &str); 36] = [
    ("pawn", "Pawn", "fmWfceF"),
    ("knight", "Knight", "N"),
    ("bishop", "Bishop", "B"),
    ("rook", "Rook", "R"),
    ("queen", "Queen", "Q"),
    ("fers", "Ferz", "F"),
    ("alfil", "Alfil", "A"),
    ("fersAlfil", "Elephant", "FA"),
    ("silver", "Silver General", "FfW"),
    ("aiwok", "Ai-Wok", "RNF"),
    ("bers", "Dragon King", "RF"),
    ("archbishop", "Archbishop", "BN"),
    ("chancellor", "Chancellor", "RN"),
    ("amazon", "Amazon", "QN"),
    ("knibis", "Knibis", "mNcB"),
    ("biskni", "Biskni", "mBcN"),
    ("kniroo", "Kniroo", "mNcR"),
    ("rookni", "Rookni", "mRcN"),
    ("shogiPawn", "Pawn", "fW"),
    ("lance", "Lance", "fR"),
    ("shogiKnight", "Knight", "fN"),
    ("gold", "Gold General", "WfF"),
    ("dragonHorse", "Dragon Horse", "BW"),
    ("clobber", "Stone", "cW"),
    ("breakthrough", "Pawn", "fmWfF"),
    ("immobile", "Stone", ""),
    ("cannon", "Cannon", "mRcpR"),
    ("janggiCannon", "Cannon", "pR"),
    ("soldier", "Soldier", "fsW"),
    ("horse", "Horse", "nN"),
    ("elephant", "Elephant", "nA"),
    ("janggiElephant", "Elephant", "nZ"),
    ("banner", "Banner", "RcpRnN"),
    ("wazir", "Wazir", "W"),
    ("commoner", "Commoner", "K"),
    ("centaur", "Centaur", "KN"),
];

/// Custom pieces that have a well-known name, by their moves.
const FAIRIES: [(&str, &str); 9] = [
    ("NN", "Nightrider"),
    ("gQ", "Grasshopper"),
    ("C", "Camel"),
    ("Z", "Zebra"),
    ("D", "Dabbaba"),
    ("NC", "Wildebeest"),
    ("CF", "Wizard"),
    ("DAW", "Champion"),
    ("FyafsF", "Gryphon"),
];

const CUSTOM: &str = "customPiece";
pub const MAX_CUSTOM: u8 = 90;

impl Type {
    pub const PAWN: Type = Type(0);
    pub const KNIGHT: Type = Type(1);
    pub const BISHOP: Type = Type(2);
    pub const ROOK: Type = Type(3);
    pub const FERS: Type = Type(5);
    pub const SILVER: Type = Type(8);
    pub const BERS: Type = Type(10);
    pub const SHOGI_PAWN: Type = Type(18);
    pub const CANNON: Type = Type(26);
    pub const JANGGI_CANNON: Type = Type(27);
    pub const SOLDIER: Type = Type(28);
    pub const HORSE: Type = Type(29);
    pub const ELEPHANT: Type = Type(30);
    pub const JANGGI_ELEPHANT: Type = Type(31);
    pub const WAZIR: Type = Type(33);
    pub const KING: Type = Type(TABLE.len() as u8 + MAX_CUSTOM);

    pub fn all() -> impl Iterator<Item = Type> {
        (0..=Type::KING.0).map(Type)
    }

    /// The type with this key, in any letter case.
    pub fn from_key(key: &str) -> Option<Type> {
        if key.eq_ignore_ascii_case("king") {
            return Some(Type::KING);
        }
        if let Some((_, number)) =
            key.split_at_checked(CUSTOM.len()).filter(|(stem, _)| stem.eq_ignore_ascii_case(CUSTOM))
        {
            let number = number.parse::<u8>().ok().filter(|number| (1..=MAX_CUSTOM).contains(number))?;
            return Some(Type(TABLE.len() as u8 + number - 1));
        }
        TABLE.iter().position(|row| row.0.eq_ignore_ascii_case(key)).map(|index| Type(index as u8))
    }

    pub fn key(self) -> String {
        match self.row() {
            Some(row) => row.0.into(),
            None if self == Type::KING => "king".into(),
            None => format!("{CUSTOM}{}", usize::from(self.0) - TABLE.len() + 1),
        }
    }

    /// The name of a piece of this type that has these moves.
    pub fn name(self, betza: &str) -> Option<&'static str> {
        if self == Type::KING {
            return Some("King");
        }
        let fairy = || FAIRIES.iter().find(|fairy| fairy.0 == betza).map(|fairy| fairy.1);
        self.row().map(|row| row.1).or_else(fairy)
    }

    /// The moves that the type has unless its line gives others.
    pub fn betza(self) -> &'static str {
        self.row().map_or(if self == Type::KING { "K" } else { "" }, |row| row.2)
    }

    /// Whether a line can give the type moves of its own.
    pub fn takes_betza(self) -> bool {
        self.row().is_none()
    }

    fn row(self) -> Option<&'static (&'static str, &'static str, &'static str)> {
        TABLE.get(usize::from(self.0))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Types(u128);

impl Types {
    /// What `*` stands for: all pieces together, whatever their types.
    pub const ANY: Types = Types(1 << 127);

    pub fn contains(self, kind: Type) -> bool {
        self.0 >> kind.0 & 1 == 1
    }

    pub fn has_any_mark(self) -> bool {
        self.0 & Types::ANY.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn with(self, others: impl Into<Types>) -> Types {
        Types(self.0 | others.into().0)
    }

    pub fn without(self, others: impl Into<Types>) -> Types {
        Types(self.0 & !others.into().0)
    }

    pub fn iter(self) -> impl Iterator<Item = Type> {
        Type::all().filter(move |&kind| self.contains(kind))
    }
}

impl From<Type> for Types {
    fn from(kind: Type) -> Types {
        Types(1 << kind.0)
    }
}

impl FromIterator<Type> for Types {
    fn from_iter<I: IntoIterator<Item = Type>>(kinds: I) -> Types {
        kinds.into_iter().fold(Types::default(), Types::with)
    }
}
