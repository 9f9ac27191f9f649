//! The key pair that a player, or a server, is known by.

use std::{
    io::{self, ErrorKind},
    path::Path,
    sync::Arc,
};

use packwright_protocol::PlayerKey;
use rcgen::{CertificateParams, KeyPair, PKCS_ED25519};
use rustls::{
    pki_types::{CertificateDer, PrivatePkcs8KeyDer},
    server::ParsedCertificate,
    sign::{CertifiedKey, SingleCertAndKey},
};

use crate::{NetError, files, transport::PROVIDER};

type AnyError = Box<dyn std::error::Error>;

#[derive(Clone)]
pub struct Identity {
    key: PlayerKey,
    /// The certificate is only an envelope for the public key: nothing else in it is looked at.
    pub(crate) proof: Arc<SingleCertAndKey>,
}

impl Identity {
    /// Reads the private key at `path`, or makes one there if there is no such file.
    pub fn load_or_create(path: &Path) -> Result<Self, NetError> {
        if files::read_text(path)?.is_none() {
            create(path).map_err(NetError::file("write", path))?;
        }
        Self::from_pem(&files::read_text(path)?.unwrap_or_default()).map_err(|cause| {
            let help = "Restore it from a backup, or move it away to start again with a new key";
            NetError::file("read", path)(format!("it is not a private key ({cause}). {help}"))
        })
    }

    /// The hash of the public key. It is no secret.
    pub fn key(&self) -> PlayerKey {
        self.key
    }

    fn from_pem(text: &str) -> Result<Self, AnyError> {
        let pair = KeyPair::from_pem(text)?;
        let certificate = CertificateDer::from(CertificateParams::default().self_signed(&pair)?);
        let (key, private) = (key_in(&certificate)?, PrivatePkcs8KeyDer::from(pair.serialize_der()));
        let proof = CertifiedKey::from_der(vec![certificate], private.into(), &PROVIDER)?;
        Ok(Self { key, proof: Arc::new(proof.into()) })
    }
}

fn create(path: &Path) -> Result<(), AnyError> {
    let file = files::stage(path, KeyPair::generate_for(&PKCS_ED25519)?.serialize_pem().as_bytes())?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path).map_err(io::Error::from) {
        // If another process was first, its key stands.
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error.into()),
        _ => Ok(()),
    }
}

pub(crate) fn key_in(certificate: &CertificateDer<'_>) -> Result<PlayerKey, rustls::Error> {
    Ok(PlayerKey(blake3::hash(&ParsedCertificate::try_from(certificate)?.subject_public_key_info()).into()))
}
