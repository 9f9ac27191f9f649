//! One copy of a module, called through the ABI.

use packwright_mod_api::wire::{self, REPLY_BYTES, VERSION};
use wasmtime::{Memory, Module, Store, StoreLimits, StoreLimitsBuilder, Trap, TypedFunc};

/// About one for each instruction.
pub(crate) const CALL_FUEL: u64 = 10_000_000;
const START_FUEL: u64 = 1_000_000_000;
const MEMORY_BYTES: usize = 64 << 20;
const TABLE_ENTRIES: usize = 1 << 16;

pub(crate) struct Instance {
    store: Store<StoreLimits>,
    memory: Memory,
    request: TypedFunc<u32, u32>,
    call: TypedFunc<(), u64>,
    panic: Option<TypedFunc<(), u64>>,
}

fn explain(error: &wasmtime::Error) -> String {
    match (error.downcast_ref::<Trap>(), error.root_cause().to_string()) {
        (Some(Trap::OutOfFuel), _) => "it ran out of fuel, as an endless loop would".into(),
        (Some(trap), _) => format!("it stopped with a {trap}"),
        (None, cause) if cause.contains("growing memory") => {
            format!("it asked for more than {} MiB of memory", MEMORY_BYTES >> 20)
        }
        (None, cause) => cause,
    }
}

impl Instance {
    /// Also returns its reply to `request`.
    pub(crate) fn start(module: &Module, request: &[u8]) -> Result<(Self, Vec<u8>), String> {
        if let Some(import) = module.imports().next() {
            return Err(format!(
                "it imports {:.80?} from {:.80?}, and a mod may import nothing",
                import.name(),
                import.module()
            ));
        }
        let (version, mut instance) = Self::new(module).map_err(|error| explain(&error))?;
        if version != VERSION {
            return Err(format!(
                "it is built for version {version} of the ABI, and this is {VERSION}; run `packwright mod build`"
            ));
        }
        let reply = instance.call(request, START_FUEL)?;
        Ok((instance, reply))
    }

    fn new(module: &Module) -> wasmtime::Result<(u32, Self)> {
        let limits =
            StoreLimitsBuilder::new().memory_size(MEMORY_BYTES).table_elements(TABLE_ENTRIES).memories(1).tables(4);
        let mut store = Store::new(module.engine(), limits.trap_on_grow_failure(true).build());
        store.limiter(|limits| limits);
        store.set_fuel(CALL_FUEL)?;
        let instance = wasmtime::Instance::new(&mut store, module, &[])?;
        let version = instance.get_typed_func::<(), u32>(&mut store, "packwright_abi")?.call(&mut store, ())?;
        let memory =
            instance.get_memory(&mut store, "memory").ok_or_else(|| wasmtime::Error::msg("it exports no `memory`"))?;
        let request = instance.get_typed_func(&mut store, "packwright_request")?;
        let call = instance.get_typed_func(&mut store, "packwright_call")?;
        let panic = instance.get_typed_func(&mut store, "packwright_panic").ok();
        Ok((version, Self { store, memory, request, call, panic }))
    }

    pub(crate) fn call(&mut self, request: &[u8], fuel: u64) -> Result<Vec<u8>, String> {
        let mut exchange = || {
            self.store.set_fuel(fuel)?;
            let address = self.request.call(&mut self.store, request.len() as u32)?;
            self.memory.write(&mut self.store, address as usize, request)?;
            self.call.call(&mut self.store, ())
        };
        match exchange() {
            Ok(span) => self.read(span).map_err(|cause| format!("its answer is refused: {cause}")),
            Err(error) => Err(self.last_words().map_or_else(|| explain(&error), |text| format!("it panicked: {text}"))),
        }
    }

    fn read(&self, span: u64) -> Result<Vec<u8>, String> {
        let (address, length) = ((span >> 32) as usize, span as u32 as usize);
        wire::check_size(length, REPLY_BYTES)?;
        let bytes = self.memory.data(&self.store).get(address..).and_then(|rest| rest.get(..length));
        bytes.map(Into::into).ok_or("it lies outside the module's memory".into())
    }

    fn last_words(&mut self) -> Option<String> {
        self.store.set_fuel(CALL_FUEL).ok()?;
        let span = self.panic.as_ref()?.call(&mut self.store, ()).ok()?;
        Some(String::from_utf8_lossy(&self.read(span).ok()?).into_owned()).filter(|text| !text.is_empty())
    }
}
