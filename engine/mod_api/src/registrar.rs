//! What a mod declares.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::{BookKey, Hook, HudElement, HudLayer, Phase, Realm, ValueKind};

/// What [`Registrar::require`] can ask for.
pub const CAPABILITIES: [&str; 14] = [
    "machine_hooks",
    "conditions",
    "handlers",
    "kinds",
    "machine_state",
    "world_state",
    "model_data",
    "model_edits",
    "screens",
    "picker",
    "wheel",
    "recipe_books",
    "hud",
    "vehicle_health_layout",
];
const MOST_REGISTRATIONS: usize = 1024;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Registration {
    /// Packs refer to it as `PACK:KEY`.
    pub key: String,
    pub role: Role,
}

/// A `schema` is the text of a JSON Schema.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Hook { hook: Hook, machines: Vec<String> },
    Condition { schema: String, waking: Waking },
    Handler { waking: Waking },
    Kind { schema: String },
    ModelData { data: String },
    ModifyBakingResult { models: Vec<String> },
    ScreenValue { kind: ValueKind },
    ScreenList { fields: Vec<(String, ValueKind)> },
    ScreenAction,
    PickerQuery { category: String },
    RecipeBook,
    RecipeBookListener { realm: Realm },
    RecipeDisplays { recipe_type: String },
    VehicleHealthLayout,
    HudLayer { layer: HudLayer, phase: Phase },
    HudElement(HudElement),
    HudValue { kind: ValueKind },
    WheelSource,
}

/// What can change a condition's or a handler's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Waking {
    /// Anything. The machines that could ask never sleep.
    EveryTick,
    /// Only the machine's runtime values, and this mod's state for it.
    OnChange,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

/// It freezes when [`Mod::register`](crate::Mod::register) returns.
#[derive(Clone, Default)]
pub struct Registrar(Arc<Mutex<Register>>);

#[derive(Default)]
struct Register {
    registrations: Vec<Registration>,
    is_frozen: bool,
}

thread_local! {
    /// Kept whether or not the mod heeds it, for the call that is under way on this thread.
    static REFUSAL: std::cell::RefCell<Option<String>> = const { std::cell::RefCell::new(None) };
}

pub(crate) fn refuse(reason: String) -> Refusal {
    REFUSAL.with_borrow_mut(|first| _ = first.get_or_insert_with(|| reason.clone()));
    Refusal(reason)
}

/// The first since the last call on this thread.
pub(crate) fn take_refusal() -> Option<String> {
    REFUSAL.take()
}

fn check(new: &Registration, earlier: &[Registration]) -> Result<(), String> {
    let key = &new.key;
    let is_plain =
        (1..=64).contains(&key.len()) && key.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    if let (Role::RecipeBook, Err(rule)) = (&new.role, BookKey::parse(key)) {
        Err(format!("the key {key:.80?} is not valid: {rule}"))
    } else if new.role != Role::RecipeBook && !is_plain {
        Err(format!("the key {key:.80?} is not valid: a key is up to 64 of a-z 0-9 _"))
    } else if earlier.iter().any(|other| other.key == *key) {
        Err(format!("the key {key:?} is registered twice"))
    } else if earlier.len() >= MOST_REGISTRATIONS {
        Err(format!("the key {key:?} is past the limit of {MOST_REGISTRATIONS} registrations"))
    } else if matches!(&new.role, Role::Hook { machines, .. } if machines.is_empty()) {
        Err(format!("the hook {key:?} names no machine"))
    } else {
        Ok(())
    }
}

/// For registrations that may not have come through a [`Registrar`].
pub fn check_registrations(all: &[Registration]) -> Result<(), String> {
    all.iter().enumerate().try_for_each(|(nth, registration)| check(registration, &all[..nth]))
}

impl Registrar {
    /// `machines` are ids, or `"*"` for all. The others cost nothing.
    pub fn hook(&self, key: &str, hook: Hook, machines: &[&str]) -> Result<(), Refusal> {
        self.add(key, Role::Hook { hook, machines: machines.iter().map(|it| (*it).into()).collect() })
    }

    /// Packs write `{ type = "mod", name = KEY, data = … }`, where `data` must meet `schema`.
    pub fn condition(&self, key: &str, schema: &str, waking: Waking) -> Result<(), Refusal> {
        self.add(key, Role::Condition { schema: schema.into(), waking })
    }

    /// Recipes write `{ resource = KEY, amount = … }` in any of their lists.
    pub fn handler(&self, key: &str, waking: Waking) -> Result<(), Refusal> {
        self.add(key, Role::Handler { waking })
    }

    /// Packs write `["PACK:KEY".NAME]`, which must meet `schema`.
    pub fn kind(&self, key: &str, schema: &str) -> Result<(), Refusal> {
        self.add(key, Role::Kind { schema: schema.into() })
    }

    /// Makes the mod the one provider of a pack's `[model_data.NAME]`.
    pub fn model_data(&self, key: &str, data: &str) -> Result<(), Refusal> {
        self.add(key, Role::ModelData { data: data.into() })
    }

    /// Asks to edit these models, once each time that a client bakes them.
    pub fn modify_baking_result(&self, key: &str, models: &[&str]) -> Result<(), Refusal> {
        self.add(key, Role::ModifyBakingResult { models: models.iter().map(|it| (*it).into()).collect() })
    }

    /// Screens bind it as `mod.KEY`.
    pub fn screen_value(&self, key: &str, kind: ValueKind) -> Result<(), Refusal> {
        self.add(key, Role::ScreenValue { kind })
    }

    /// Screens repeat a template over `mod.KEY`. Its value is a list of tables with these fields.
    pub fn screen_list(&self, key: &str, fields: &[(&str, ValueKind)]) -> Result<(), Refusal> {
        let in_order = std::collections::BTreeMap::from_iter(fields.iter().map(|(name, kind)| ((*name).into(), *kind)));
        self.add(key, Role::ScreenList { fields: in_order.into_iter().collect() })
    }

    /// Screens' actions write `call = KEY`.
    pub fn screen_action(&self, key: &str) -> Result<(), Refusal> {
        self.add(key, Role::ScreenAction)
    }

    /// Adds pages to every player's wheel, after those of their gear. They are titled by the key.
    pub fn wheel_source(&self, key: &str) -> Result<(), Refusal> {
        self.add(key, Role::WheelSource)
    }

    /// Asks for the item picker's rows in a category, such as `item` or `PACK:KIND`. See [`View::rows`](crate::View::rows).
    pub fn picker_query(&self, key: &str, category: &str) -> Result<(), Refusal> {
        self.add(key, Role::PickerQuery { category: category.into() })
    }

    /// Adds a recipe book, as a pack's `[recipe_book.NAME]` does. `id` is in full, in the namespace of the mod's pack.
    pub fn recipe_book(&self, id: &str) -> Result<BookKey, Refusal> {
        self.add(id, Role::RecipeBook)?;
        BookKey::parse(id).map_err(refuse)
    }

    /// Asks to hear of players' recipe-book settings, on the server or on each client.
    pub fn recipe_book_listener(&self, key: &str, realm: Realm) -> Result<(), Refusal> {
        self.add(key, Role::RecipeBookListener { realm })
    }

    /// Makes the mod the one that says how the recipes of one of its pack's types look in books, and are placed.
    pub fn recipe_displays(&self, key: &str, recipe_type: &str) -> Result<(), Refusal> {
        self.add(key, Role::RecipeDisplays { recipe_type: recipe_type.into() })
    }

    /// Asks to choose how many hearts show the health of what the player rides.
    pub fn vehicle_health_layout(&self, key: &str) -> Result<(), Refusal> {
        self.add(key, Role::VehicleHealthLayout)
    }

    /// Asks to be called before or after one of the HUD's fixed layers is drawn.
    pub fn hud_layer(&self, key: &str, layer: HudLayer, phase: Phase) -> Result<(), Refusal> {
        self.add(key, Role::HudLayer { layer, phase })
    }

    /// Adds an element to the HUD, which players know as `PACK:KEY`.
    pub fn hud_element(&self, key: &str, element: HudElement) -> Result<(), Refusal> {
        self.add(key, Role::HudElement(element))
    }

    /// The blocks and the page of a pack's `[hud_element]` show it as `mod.KEY`.
    pub fn hud_value(&self, key: &str, kind: ValueKind) -> Result<(), Refusal> {
        self.add(key, Role::HudValue { kind })
    }

    /// Keeps the mod out of an engine that lacks one of the [`CAPABILITIES`] that it needs.
    pub fn require(&self, capability: &str) -> Result<(), Refusal> {
        let refusal = || {
            refuse(format!("the capability {capability:.80?} is not supported; there are: {}", CAPABILITIES.join(", ")))
        };
        CAPABILITIES.contains(&capability).then_some(()).ok_or_else(refusal)
    }

    fn add(&self, key: &str, role: Role) -> Result<(), Refusal> {
        let (mut register, new) = (self.lock(), Registration { key: key.into(), role });
        if register.is_frozen {
            return Err(refuse(format!("the key {key:.80?} is registered late, after `register` has returned")));
        }
        check(&new, &register.registrations).map_err(refuse)?;
        register.registrations.push(new);
        Ok(())
    }

    pub(crate) fn freeze(&self) -> Vec<Registration> {
        let mut register = self.lock();
        register.is_frozen = true;
        std::mem::take(&mut register.registrations)
    }

    fn lock(&self) -> MutexGuard<'_, Register> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
