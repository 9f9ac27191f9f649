//! QUIC and TLS, set up so that each end proves that it holds a key. Whether to trust that key is decided afterwards.

use std::{
    io,
    sync::{Arc, LazyLock},
    time::Duration,
};

use packwright_protocol::PlayerKey;
use quinn::{
    Connection, Endpoint, TransportConfig, VarInt,
    crypto::rustls::{QuicClientConfig, QuicServerConfig},
};
use rustls::{
    DigitallySignedStruct, DistinguishedName, Error, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{CryptoProvider, verify_tls13_signature},
    pki_types::{CertificateDer, ServerName, UnixTime},
    server::{
        NoServerSessionStorage,
        danger::{ClientCertVerified, ClientCertVerifier},
    },
    version::TLS13,
};
use tokio::runtime::Runtime;

use crate::{Identity, identity::key_in};

#[allow(deprecated, reason = "it lacks only post-quantum key exchange, and the other provider is a large C build")]
pub(crate) static PROVIDER: LazyLock<Arc<CryptoProvider>> =
    LazyLock::new(|| Arc::new(rustls::crypto::ring::default_provider()));

/// It never changes: versions are compared afterwards, where a mismatch can be put in words.
pub(crate) const PROTOCOL_NAME: &str = "packwright";
const KEEP_ALIVE: Duration = Duration::from_secs(5);
const IDLE_MILLISECONDS: u32 = 30_000;
/// What a client may have on its way to the server, and the server to a client.
const INBOUND_WINDOW: u32 = 256 << 10;
const OUTBOUND_WINDOW: u64 = 4 << 20;
/// How long a peer is given to hear that a connection is closed.
const PARTING: Duration = Duration::from_secs(1);

pub(crate) fn runtime() -> io::Result<Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

pub(crate) fn server_config(identity: &Identity) -> io::Result<quinn::ServerConfig> {
    let builder = rustls::ServerConfig::builder_with_provider(PROVIDER.clone()).with_protocol_versions(&[&TLS13]);
    let builder = builder.map_err(io::Error::other)?.with_client_cert_verifier(Arc::new(AnyKey));
    let mut tls = builder.with_cert_resolver(identity.proof.clone());
    tls.alpn_protocols = vec![PROTOCOL_NAME.into()];
    // Every connection proves its key afresh.
    (tls.session_storage, tls.send_tls13_tickets) = (Arc::new(NoServerSessionStorage {}), 0);
    let crypto = QuicServerConfig::try_from(tls).map_err(io::Error::other)?;

    // One stream is the game's, and the others are for content.
    let mut transport = transport(4);
    transport.receive_window(INBOUND_WINDOW.into()).send_window(OUTBOUND_WINDOW);
    let mut config = quinn::ServerConfig::with_crypto(Arc::new(crypto));
    config.transport_config(Arc::new(transport));
    Ok(config)
}

pub(crate) fn client_config(identity: &Identity) -> io::Result<quinn::ClientConfig> {
    let builder = rustls::ClientConfig::builder_with_provider(PROVIDER.clone()).with_protocol_versions(&[&TLS13]);
    let builder = builder.map_err(io::Error::other)?.dangerous().with_custom_certificate_verifier(Arc::new(AnyKey));
    let mut tls = builder.with_client_cert_resolver(identity.proof.clone());
    tls.alpn_protocols = vec![PROTOCOL_NAME.into()];
    let mut config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).map_err(io::Error::other)?));
    config.transport_config(Arc::new(transport(0)));
    Ok(config)
}

/// `streams` is how many the peer may have open.
fn transport(streams: u8) -> TransportConfig {
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(streams.into())
        .max_concurrent_uni_streams(0u8.into())
        .datagram_receive_buffer_size(None)
        .keep_alive_interval(Some(KEEP_ALIVE))
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_MILLISECONDS).into()));
    config
}

/// The key that the peer has proved.
pub(crate) fn peer_key(connection: &Connection) -> Result<PlayerKey, String> {
    let chain = connection.peer_identity().and_then(|it| it.downcast::<Vec<CertificateDer<'static>>>().ok());
    chain.and_then(|chain| key_in(chain.first()?).ok()).ok_or_else(|| "the other end showed no key".into())
}

/// Closes every connection that is still open, and waits a moment for the peers to hear why.
pub(crate) async fn shut(endpoint: &Endpoint, reason: &str) {
    endpoint.close(VarInt::default(), reason.as_bytes());
    _ = tokio::time::timeout(PARTING, endpoint.wait_idle()).await;
}

/// Takes any certificate, but checks that its key signed the handshake.
#[derive(Debug)]
struct AnyKey;

type Certificate<'a> = CertificateDer<'a>;
type Verdict = Result<HandshakeSignatureValid, Error>;

macro_rules! signature_checks {
    () => {
        fn verify_tls12_signature(&self, _: &[u8], _: &Certificate<'_>, _: &DigitallySignedStruct) -> Verdict {
            Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
        }

        fn verify_tls13_signature(&self, text: &[u8], by: &Certificate<'_>, signed: &DigitallySignedStruct) -> Verdict {
            verify_tls13_signature(text, by, signed, &PROVIDER.signature_verification_algorithms)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            PROVIDER.signature_verification_algorithms.supported_schemes()
        }
    };
}

impl ServerCertVerifier for AnyKey {
    fn verify_server_cert(
        &self,
        _: &Certificate<'_>,
        _: &[Certificate<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    signature_checks!();
}

impl ClientCertVerifier for AnyKey {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &Certificate<'_>,
        _: &[Certificate<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }

    signature_checks!();
}
