//! Runs the wasm modules of packs, with no imports and with limits on fuel, memory and output.
//!
//! ```
//! let mods = packwright_wasm::mods();
//! ```

mod instance;

use std::{
    path::PathBuf,
    sync::{Arc, LazyLock, Mutex, OnceLock},
};

use instance::Instance;
use packwright_content::{Digest, Module};
use packwright_mod_host::{Adapter, Mods, Program, Sandbox};
use wasmtime::{Cache, CacheConfig, Config, Engine};

/// So many compiled modules are kept in memory. The rest are on disk.
const KEPT: usize = 64;

/// What runs any pack's mods, with compiled modules kept in the user's cache folder.
pub fn mods() -> Mods {
    static WASM: LazyLock<Arc<Wasm>> = LazyLock::new(|| Arc::new(Wasm::new(None)));
    Mods::new(WASM.clone())
}

pub struct Wasm {
    cache_folder: Option<PathBuf>,
    /// Made for the first module, so that a game with no mods pays nothing.
    engine: OnceLock<Result<Engine, String>>,
    /// The last to be used is the last.
    compiled: Mutex<Vec<(Digest, Arc<dyn Program>)>>,
}

impl Wasm {
    /// Without a `cache_folder`, it uses the platform's usual one.
    pub fn new(cache_folder: Option<PathBuf>) -> Self {
        Self { cache_folder, engine: OnceLock::new(), compiled: Mutex::default() }
    }

    fn engine(&self) -> Result<&Engine, String> {
        let make = || {
            let (mut config, mut cache) = (Config::new(), CacheConfig::new());
            self.cache_folder.iter().for_each(|folder| _ = cache.with_directory(folder));
            // A folder that cannot be written only makes each start slower.
            config.cache(Cache::new(cache).ok());
            // The same call gives the same answer on any machine.
            config.consume_fuel(true).cranelift_nan_canonicalization(true).relaxed_simd_deterministic(true);
            Engine::new(&config).map_err(|error| format!("wasm cannot run here: {error:#}"))
        };
        self.engine.get_or_init(make).as_ref().map_err(Clone::clone)
    }
}

impl Sandbox for Wasm {
    fn compile(&self, module: &Module) -> Result<Arc<dyn Program>, String> {
        let known = self
            .compiled
            .lock()
            .expect("no holder panics")
            .extract_if(.., |(digest, _)| *digest == module.digest)
            .next();
        let program = match known {
            Some((_, program)) => program,
            None => {
                let compiled = wasmtime::Module::from_binary(self.engine()?, &module.bytes);
                Arc::new(Compiled(
                    compiled.map_err(|error| format!("it is not a usable wasm module: {}", error.root_cause()))?,
                ))
            }
        };
        let mut kept = self.compiled.lock().expect("no holder panics");
        kept.push((module.digest, program.clone()));
        if kept.len() > KEPT {
            kept.remove(0);
        }
        Ok(program)
    }
}

struct Compiled(wasmtime::Module);

impl Program for Compiled {
    fn start(&self, request: Vec<u8>) -> Result<(Box<dyn Adapter>, Vec<u8>), String> {
        let (instance, reply) = Instance::start(&self.0, &request)?;
        Ok((Box::new(Pool { module: self.0.clone(), first_request: request, idle: Mutex::new(vec![instance]) }), reply))
    }
}

/// As many copies of a mod as threads have called it at once.
struct Pool {
    module: wasmtime::Module,
    first_request: Vec<u8>,
    idle: Mutex<Vec<Instance>>,
}

impl Adapter for Pool {
    /// A copy that fails is thrown away, so nothing of that call is left.
    fn call(&self, request: &[u8]) -> Result<Vec<u8>, String> {
        let idle = self.idle.lock().expect("no holder panics").pop();
        let mut instance =
            idle.map_or_else(|| Instance::start(&self.module, &self.first_request).map(|it| it.0), Ok)?;
        let reply = instance.call(request, instance::CALL_FUEL)?;
        self.idle.lock().expect("no holder panics").push(instance);
        Ok(reply)
    }
}
