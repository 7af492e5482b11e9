//! Reads variants.ini and Interactive Diagram text as nightrider definitions.
