//! A client that speaks QUIC, and nothing of ours.

use std::{net::Ipv4Addr, sync::Arc};

use quinn::{Connection, Endpoint, crypto::rustls::QuicClientConfig};
use rcgen::{CertificateParams, KeyPair};
use rustls::{
    DigitallySignedStruct, Error, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime},
    sign::{CertifiedKey, SingleCertAndKey},
};
use tokio::runtime::{Builder, Runtime};

use crate::site::Site;

pub(crate) struct Raw {
    connection: Connection,
    runtime: Runtime,
}

impl Raw {
    pub(crate) fn connect(site: &Site) -> Self {
        let pair = KeyPair::generate().unwrap();
        Self::new(site, &pair, &pair)
    }

    pub(crate) fn with_borrowed_certificate(site: &Site) -> Self {
        Self::new(site, &KeyPair::generate().unwrap(), &KeyPair::generate().unwrap())
    }

    fn new(site: &Site, shown: &KeyPair, held: &KeyPair) -> Self {
        #[allow(deprecated, reason = "it picks the only provider that is built")]
        let builder = rustls::ClientConfig::builder();
        let private = PrivatePkcs8KeyDer::from(held.serialize_der()).into();
        let signer = builder.crypto_provider().key_provider.load_private_key(private).unwrap();
        let proof = CertifiedKey::new(vec![CertificateParams::default().self_signed(shown).unwrap().into()], signer);
        let builder = builder.dangerous().with_custom_certificate_verifier(Arc::new(Credulous));
        let mut tls = builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(proof)));
        tls.alpn_protocols = vec!["packwright".into()];
        let config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).unwrap()));
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let connection = runtime.block_on(async {
            let endpoint = Endpoint::client((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
            endpoint.connect_with(config, site.address().parse().unwrap(), "server").unwrap().await.unwrap()
        });
        Self { connection, runtime }
    }

    pub(crate) fn send(self, bytes: &[u8]) -> Self {
        self.runtime.block_on(async { self.connection.open_bi().await.unwrap().0.write_all(bytes).await.unwrap() });
        self
    }

    /// Waits for the server to close the connection.
    pub(crate) fn reason(self) -> String {
        self.runtime.block_on(self.connection.closed()).to_string()
    }
}

#[derive(Debug)]
struct Credulous;

type Verdict = Result<HandshakeSignatureValid, Error>;

impl ServerCertVerifier for Credulous {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(&self, _: &[u8], _: &CertificateDer, _: &DigitallySignedStruct) -> Verdict {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(&self, _: &[u8], _: &CertificateDer, _: &DigitallySignedStruct) -> Verdict {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }
}
