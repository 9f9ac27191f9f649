//! The mods of one generation, as they run.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex, RwLock,
        atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
    },
};

use glam::IVec3;
use packwright_base::{Code, Diagnostic};
use packwright_content::{Catalog, Generation, Id, MachineId};
use packwright_machines::{Effect, MachineView};
use packwright_mod_api::{
    self as api, Event, Registration, Role, Value, Waking,
    wire::{Reply, Request},
};

use crate::{
    Adapter, Mods, adapter,
    effects::{self, Occasion, Rights},
    view,
};

/// A faulty registration is called until its tick ends, so that threads cannot change which machines it still served.
/// This many faults end it sooner, since each may be an endless loop's worth of time.
const FAULTS_IN_A_TICK: u32 = 16;
const DISABLED: u32 = u32::MAX / 2;
const LONGEST_REASON: usize = 400;

pub struct Host {
    pub(crate) catalog: Catalog,
    /// By mod. None for one that could not start.
    adapters: Vec<Option<Box<dyn Adapter>>>,
    /// In load order, then by key.
    pub(crate) subscribers: Vec<Subscriber>,
    /// The places among those of the conditions and the handlers. Each kind has its own ids.
    pub(crate) by_id: [BTreeMap<Id, usize>; 2],
    /// Likewise of the values, lists and actions for screens.
    pub(crate) of_screens: BTreeMap<Id, usize>,
    /// Each mod's table for the world, by its id. Those of mods that are gone stay.
    worlds: RwLock<BTreeMap<Id, Value>>,
    outbox: Mutex<Vec<Posted>>,
    start_faults: Mutex<Vec<Diagnostic>>,
    calls: AtomicU64,
}

pub(crate) struct Subscriber {
    /// The number of its mod, and its own within that.
    place: (usize, usize),
    faults: AtomicU32,
}

/// Makes a request from a registration's key, the machine, and the mod's table for the world.
pub(crate) trait Ask: FnOnce(String, Box<api::Machine>, Value) -> Request {}
impl<F: FnOnce(String, Box<api::Machine>, Value) -> Request> Ask for F {}

/// What a call leaves for the end of the tick.
struct Posted {
    cell: IVec3,
    subscriber: usize,
    what: Result<api::Effect, String>,
}

/// What mods did in a tick, besides to their own machines.
#[derive(Default)]
pub struct News {
    pub faults: Vec<Diagnostic>,
    /// For the players near each cell.
    pub messages: Vec<(IVec3, String)>,
}

impl Host {
    /// Starts the mods of `generation`. `worlds` is what mods have stored for the world so far.
    pub fn new(generation: &Arc<Generation>, mods: &Mods, worlds: BTreeMap<Id, Value>) -> Arc<Self> {
        let (mut start_faults, mut subscribers, mut by_id) =
            (Vec::new(), Vec::new(), [BTreeMap::new(), BTreeMap::new()]);
        let (mut adapters, mut of_screens, catalog) = (Vec::new(), BTreeMap::new(), Catalog::new(generation.clone()));
        for (number, declared) in generation.mods.iter().enumerate() {
            let refuse = |reason: String| start_faults.push(fault(declared, "is not running", &reason));
            adapters.push(mods.start(declared, &catalog).map_err(refuse).ok());
            for (nth, (Registration { key, role }, _)) in declared.registrations.iter().enumerate() {
                if let Role::Condition { .. } | Role::Handler { .. } = role {
                    let of_kind = &mut by_id[usize::from(matches!(role, Role::Handler { .. }))];
                    of_kind.insert(Id::new(declared.id.namespace(), key), subscribers.len());
                }
                if let Role::ScreenValue { .. } | Role::ScreenList { .. } | Role::ScreenAction = role {
                    of_screens.insert(Id::new(declared.id.namespace(), key), subscribers.len());
                }
                subscribers.push(Subscriber { place: (number, nth), faults: AtomicU32::new(0) });
            }
        }
        let (outbox, calls) = (Mutex::default(), AtomicU64::new(0));
        Arc::new(Self {
            catalog,
            adapters,
            subscribers,
            by_id,
            of_screens,
            worlds: RwLock::new(worlds),
            outbox,
            start_faults: Mutex::new(start_faults),
            calls,
        })
    }

    /// How often a mod has been called since it started.
    pub fn calls(&self) -> u64 {
        self.calls.load(Relaxed)
    }

    /// What the mod of this id has stored for the world.
    pub fn world_state(&self, id: &str) -> Value {
        self.worlds.read().expect("no holder panics").get(id).cloned().unwrap_or_default()
    }

    /// What every mod has stored for the world.
    pub fn world_states(&self) -> BTreeMap<Id, Value> {
        self.worlds.read().expect("no holder panics").clone()
    }

    pub(crate) fn declared(
        &self,
        subscriber: usize,
    ) -> (&packwright_content::Mod, &Registration, Option<&[MachineId]>) {
        let (number, nth) = self.subscribers[subscriber].place;
        let declared = &self.catalog.generation().mods[number];
        (declared, &declared.registrations[nth].0, declared.registrations[nth].1.as_deref())
    }

    pub(crate) fn is_running(&self, subscriber: usize) -> bool {
        let Subscriber { place, faults } = &self.subscribers[subscriber];
        self.adapters[place.0].is_some() && faults.load(Relaxed) < FAULTS_IN_A_TICK
    }

    /// Whether the mod agrees, and what it does to the machine. None if the registration is disabled, or fails now.
    pub(crate) fn call(
        &self,
        subscriber: usize,
        event: impl FnOnce() -> Event,
        original: Option<&packwright_content::Recipe>,
        machine: MachineView<'_>,
    ) -> Option<(bool, Vec<Effect>)> {
        self.is_running(subscriber).then_some(())?;
        let event = event();
        let occasion = self.occasion(subscriber, Rights::of(&self.declared(subscriber).1.role, &event), machine);
        self.obey(
            subscriber,
            |key, machine, world| Request::Call { key, event, machine, world },
            Occasion { original, ..occasion },
        )
    }

    /// Makes a request that is answered with effects.
    pub(crate) fn obey(
        &self,
        subscriber: usize,
        request: impl Ask,
        occasion: Occasion<'_>,
    ) -> Option<(bool, Vec<Effect>)> {
        let (agrees, effects, for_later) =
            self.exchange(subscriber, request, occasion.machine, |reply| match reply {
                Reply::Answer(answer) => occasion.check(answer),
                _ => Err("it does not answer".into()),
            })?;
        for_later.into_iter().for_each(|effect| self.post(subscriber, occasion.machine.cell(), Ok(effect)));
        Some((agrees, effects))
    }

    /// Shows a mod a machine. A reply that `check` refuses is the registration's fault.
    pub(crate) fn exchange<T>(
        &self,
        subscriber: usize,
        request: impl Ask,
        machine: MachineView<'_>,
        check: impl FnOnce(Reply) -> Result<T, String>,
    ) -> Option<T> {
        let request = || {
            let (declared, Registration { key, role }, _) = self.declared(subscriber);
            let sees_all = !matches!(
                role,
                Role::Condition { waking: Waking::OnChange, .. } | Role::Handler { waking: Waking::OnChange }
            );
            let world = if sees_all { self.world_state(declared.id.as_str()) } else { Value::Nothing };
            let shown = Box::new(view::machine(machine, &declared.id, sees_all.then_some(key), &self.catalog));
            request(key.clone(), shown, world)
        };
        self.send(subscriber, machine.cell(), request, check)
    }

    /// `cell` is where a fault is said to be.
    pub(crate) fn send<T>(
        &self,
        subscriber: usize,
        cell: IVec3,
        request: impl FnOnce() -> Request,
        check: impl FnOnce(Reply) -> Result<T, String>,
    ) -> Option<T> {
        let adapter =
            self.adapters[self.subscribers[subscriber].place.0].as_ref().filter(|_| self.is_running(subscriber))?;
        self.calls.fetch_add(1, Relaxed);
        let blame = |reason| {
            self.subscribers[subscriber].faults.fetch_add(1, Relaxed);
            self.post(subscriber, cell, Err(reason));
        };
        let request = adapter::encode(&request());
        request.and_then(|request| adapter::decode(&adapter.call(&request)?)).and_then(check).map_err(blame).ok()
    }

    fn post(&self, subscriber: usize, cell: IVec3, what: Result<api::Effect, String>) {
        self.outbox.lock().expect("no holder panics").push(Posted { cell, subscriber, what });
    }

    /// After every machine's logic: applies the changes to the world's tables, and disables what has failed.
    pub fn end_tick(&self) -> News {
        let mut news = News {
            faults: std::mem::take(&mut self.start_faults.lock().expect("no holder panics")),
            ..News::default()
        };
        let mut posted = std::mem::take(&mut *self.outbox.lock().expect("no holder panics"));
        posted.sort_by_key(|it| it.cell.to_array());
        let mut worlds = self.worlds.write().expect("no holder panics");
        for Posted { cell, subscriber, what } in posted {
            let (declared, Registration { key, .. }, _) = self.declared(subscriber);
            let done = what.and_then(|effect| match effect {
                api::Effect::Tell(text) => {
                    news.messages.push((cell, text));
                    Ok(())
                }
                change => effects::change_world(worlds.entry(declared.id.clone()).or_default(), change),
            });
            if let Err(reason) = done
                && self.subscribers[subscriber].faults.swap(DISABLED, Relaxed) < DISABLED
            {
                news.faults.push(fault(
                    declared,
                    &format!("has its {key:?} turned off until the next reload"),
                    &format!("at {cell} {reason}"),
                ));
            }
        }
        news
    }
}

pub(crate) fn fault(declared: &packwright_content::Mod, consequence: &str, reason: &str) -> Diagnostic {
    let reason = reason[..reason.floor_char_boundary(LONGEST_REASON)].replace(char::is_control, " ");
    Diagnostic::new(
        Code::ModFault,
        declared.place.clone(),
        format!("the mod \"{}\" {consequence}: {reason}", declared.id),
    )
}
