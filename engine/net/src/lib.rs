//! Remote play over QUIC.
