//! The ways of running a mod's code.

use std::{
    cell::Cell,
    collections::BTreeMap,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Once},
};

use packwright_content::{self as content, Catalog, Generation, Module};
use packwright_mod_api::{
    Definition, Guest, Mod, Registration, check_registrations,
    wire::{self, REPLY_BYTES, REQUEST_BYTES, Reply, Request},
};

/// A mod that has been started. Errors are in words that follow "the mod failed: ".
pub trait Adapter: Send + Sync {
    fn call(&self, request: &[u8]) -> Result<Vec<u8>, String>;
}

/// A mod's code, ready to be started.
pub trait Program: Send + Sync {
    /// Every copy of the mod gets `request` before any other. Also returns its reply.
    fn start(&self, request: Vec<u8>) -> Result<(Box<dyn Adapter>, Vec<u8>), String>;
}

/// What runs the modules of packs.
pub trait Sandbox: Send + Sync {
    fn compile(&self, module: &Module) -> Result<Arc<dyn Program>, String>;
}

/// The code that a game has for the mods that its packs declare.
#[derive(Clone, Default)]
pub struct Mods {
    sandbox: Option<Arc<dyn Sandbox>>,
    natives: BTreeMap<String, Arc<dyn Program>>,
}

impl std::fmt::Debug for Mods {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.natives.keys()).finish()
    }
}

impl Mods {
    pub fn new(sandbox: Arc<dyn Sandbox>) -> Self {
        Self { sandbox: Some(sandbox), natives: BTreeMap::new() }
    }

    /// Runs the mod `PACK:NAME` as `code`, in place of any module that its pack has. Native code is trusted: it has no
    /// limit on its time or its memory.
    pub fn with_native(mut self, id: &str, code: impl Mod) -> Self {
        self.natives.insert(id.into(), Arc::new(Native(Arc::new(code))));
        self
    }

    /// Does the slow part of starting a generation's mods, so that another thread can then start them at once.
    pub fn prepare(&self, generation: &Generation) {
        generation.mods.iter().for_each(|declared| drop(self.program(declared)));
    }

    pub(crate) fn program(&self, declared: &content::Mod) -> Result<Arc<dyn Program>, String> {
        match (self.natives.get(declared.id.as_str()), declared.module.as_ref().zip(self.sandbox.as_ref())) {
            (Some(native), _) => Ok(native.clone()),
            (None, Some((module, sandbox))) => sandbox.compile(module),
            (None, None) if declared.module.is_some() => Err("this program does not run wasm".into()),
            (None, None) => Err("it has no module, and this program does not link it".into()),
        }
    }

    pub(crate) fn start(&self, declared: &content::Mod, catalog: &Catalog) -> Result<Box<dyn Adapter>, String> {
        let definitions = [declared.definitions.clone(), crate::screens::picker_rows(declared, catalog)].concat();
        let (adapter, registrations) = start(&*self.program(declared)?, definitions)?;
        let is_as_declared =
            registrations.iter().eq(declared.registrations.iter().map(|(registration, _)| registration));
        is_as_declared
            .then_some(adapter)
            .ok_or("it registers other things than its declarations say; run `packwright mod build`".into())
    }
}

/// What a mod registers, in order of key.
pub fn registrations_of(program: &dyn Program) -> Result<Vec<Registration>, String> {
    start(program, Vec::new()).map(|(_, registrations)| registrations)
}

fn start(program: &dyn Program, definitions: Vec<Definition>) -> Result<(Box<dyn Adapter>, Vec<Registration>), String> {
    let (adapter, reply) = program.start(encode(&Request::Start(definitions))?)?;
    let Reply::Registered(mut registrations) = decode(&reply)? else { return Err("it does not register".into()) };
    check_registrations(&registrations)?;
    registrations.sort_by(|a, b| a.key.cmp(&b.key));
    Ok((adapter, registrations))
}

pub(crate) fn encode(request: &Request) -> Result<Vec<u8>, String> {
    wire::encode(request, REQUEST_BYTES).map_err(|cause| format!("what it would be given is refused: {cause}"))
}

pub(crate) fn decode(reply: &[u8]) -> Result<Reply, String> {
    match wire::decode(reply, REPLY_BYTES).map_err(|cause| format!("its answer is refused: {cause}"))? {
        Reply::Refused(reason) => Err(reason),
        reply => Ok(reply),
    }
}

/// A mod that is linked into the game.
pub struct Native(pub Arc<dyn Mod>);

impl Program for Native {
    fn start(&self, request: Vec<u8>) -> Result<(Box<dyn Adapter>, Vec<u8>), String> {
        let guest = Guest::new(self.0.clone());
        let reply = guest.call(&request)?;
        Ok((Box::new(guest), reply))
    }
}

impl Adapter for Guest {
    fn call(&self, request: &[u8]) -> Result<Vec<u8>, String> {
        thread_local!(static IS_IN_MOD: Cell<bool> = const { Cell::new(false) });
        // A mod's panic is reported as its fault, so it must not be printed as the game's too.
        static QUIETEN: Once = Once::new();
        QUIETEN.call_once(|| {
            let print = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                if !IS_IN_MOD.get() {
                    print(panic);
                }
            }));
        });
        IS_IN_MOD.set(true);
        let reply = panic::catch_unwind(AssertUnwindSafe(|| self.serve(request)));
        IS_IN_MOD.set(false);
        reply.map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            format!("it panicked: {}", text.unwrap_or_default())
        })
    }
}
