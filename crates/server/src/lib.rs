//! The nightrider browser board and its game server.
