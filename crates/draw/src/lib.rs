//! Piece artwork, and SVG and PNG pictures of nightrider positions.
