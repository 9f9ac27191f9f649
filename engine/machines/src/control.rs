//! What players and tests do to a machine, between its ticks.

use packwright_content::{Adjustment, Deed, Setting, Stack, Status, Trait, ValueType};
use packwright_inventory::insert;

use crate::{
    Effect, Handle, MachineView, Machines,
    step::{Kept, Step},
};

impl Machines {
    pub fn perform(&mut self, handle: Handle, deed: Deed) {
        // A part does not run, and forming its structure anew, as a load does, would forget that it was told to.
        if deed == Deed::Start && self.core_of(handle) != handle {
            return;
        }
        self.operate(handle, |step, kept| step.perform(deed, kept));
    }

    /// Puts as much as fits into one of the machine's own traits, and returns the rest.
    #[inline]
    pub fn insert(&mut self, handle: Handle, store: &Trait, stack: Stack) -> Stack {
        let limit = store.limit(stack.resource, &self.context.generation);
        self.change(handle, |machine| insert(&mut machine.slots_mut()[store.slots.clone()], stack, limit))
    }

    /// Sets the machine's nth value, within its bounds.
    pub fn set_value(&mut self, handle: Handle, number: usize, setting: Setting) {
        self.operate(handle, |step, _| step.set_value(number, setting));
    }

    /// Changes a value as a screen does. One that its structure sets stays as it is.
    pub fn adjust_value(&mut self, handle: Handle, name: &str, adjustment: Adjustment) {
        self.operate(handle, |step, kept| {
            let number = step.kind.find_value(name).filter(|number| !step.kind.values[*number].is_derived)?;
            let old = step.state.values()[number].number();
            let setting = match (adjustment, step.kind.values[number].kind) {
                (Adjustment::Toggle, ValueType::Recipe) => {
                    Setting::Recipe(kept.as_ref().filter(|_| old == 0).map(|it| it.id.clone()))
                }
                (Adjustment::Toggle, _) => Setting::Number((old == 0).into()),
                (Adjustment::To(new), _) => Setting::Number(new),
                (Adjustment::Add(more), _) => Setting::Number(old.saturating_add(more)),
            };
            step.set_value(number, setting);
            Some(())
        });
    }

    /// Looks at a machine as a hook would, without waking it. None while no pack defines it.
    pub fn view<T>(&mut self, handle: Handle, look: impl FnOnce(MachineView<'_>) -> T) -> Option<T> {
        self.look(handle);
        let world = self.context.world();
        self.shards.get(handle, &world).machine.step(&world).map(|(step, _)| look(MachineView(&step)))
    }

    /// Applies the effects that a mod decides on, as a hook's would be.
    pub fn affect(&mut self, handle: Handle, decide: impl FnOnce(MachineView<'_>) -> Vec<Effect>) {
        self.operate(handle, |step, _| decide(MachineView(step)).into_iter().for_each(|effect| step.write(effect)));
    }

    /// Offers what a player holds to a machine that starts on use, and says whether a run began.
    pub fn use_with(&mut self, handle: Handle, held: &mut Stack) -> bool {
        self.operate(handle, |step, kept| step.use_with(held, kept)).flatten().is_some()
    }
}

impl Step<'_> {
    pub(crate) fn perform(&mut self, deed: Deed, kept: &Kept) {
        let run = kept.as_deref().filter(|_| self.state.duration > 0);
        match (deed, run, self.state.status) {
            (Deed::Start, None, Status::Idle) => self.state.armed = true,
            (Deed::Interrupt, Some(recipe), _) => self.interrupt(recipe),
            (Deed::Suspend, ..) => {
                self.set_status(Status::Suspended, None);
                run.into_iter().for_each(|recipe| self.engage(recipe, false));
            }
            (Deed::Resume, _, Status::Suspended) => {
                self.set_status(run.map_or(Status::Idle, |_| Status::Working), None)
            }
            (Deed::Interrupt, None, _) => self.state.armed = false,
            (Deed::Start | Deed::Resume, ..) => {}
        }
    }

    pub(crate) fn set_value(&mut self, number: usize, setting: Setting) {
        if let Some(setting) = self.kind.values.get(number).and_then(|value| value.admit(setting)) {
            self.state.dirty |= matches!(setting, Setting::Recipe(Some(_)));
            self.state.aside().values[number] = setting;
        }
    }

    /// The run is set up at once, so that the hand is never left in the machine.
    fn use_with(&mut self, held: &mut Stack, kept: &mut Kept) -> Option<()> {
        let hand = self.kind.traits.iter().find(|it| it.is_hand)?.slots.start;
        (self.state.status == Status::Idle && !self.lacks_structure).then_some(())?;
        (self.state.slots[hand], self.state.dirty) = (*held, true);
        self.start(kept);
        *held = std::mem::take(&mut self.state.slots[hand]);
        self.state.run.fresh = self.state.duration > 0;
        self.state.run.fresh.then_some(())
    }
}
