//! What a player's screen shows, and what its buttons do.

use packwright_content::*;
use packwright_machines::{Handle, Machines};
use packwright_menus::{Wording, ability_rows, read, read_list, reserve_rows};
use packwright_mod_host::{Host, Press};

use crate::{Server, menus::check_menu, player::Player};

impl Player {
    /// Those that the screen of their menu binds.
    pub(crate) fn readings(
        &self,
        machine: Option<Handle>,
        machines: &mut Machines,
        catalog: &Catalog,
        host: Option<&Host>,
    ) -> Readings {
        let (mut all, name, vitals) =
            (self.prospect.readings.clone(), &self.profile.name, self.character.stance.vitals);
        let wording = Wording { catalog, language: &self.language };
        let screen = self.character.session.as_ref().map(|it| catalog.generation().screen_of(it.menu));
        for Binding { path, reading, .. } in screen.into_iter().flat_map(|it| &it.bindings) {
            let value = match (reading, machine) {
                _ if all.values.contains_key(path) || all.lists.contains_key(path) => None,
                (Reading::PlayerName, _) => Some(Value::Text(name.clone())),
                (Reading::PlayerHealth, _) => Some(Value::Number(vitals.health.into())),
                (Reading::PlayerFood, _) => Some(Value::Number(vitals.food.into())),
                (Reading::PlayerStorage, _) => {
                    let item =
                        self.character.session.as_ref().and_then(|it| catalog.generation().menus[it.menu].storage_of);
                    Some(Value::Text(item.map(|it| wording.storage(Named::Item(it))).unwrap_or_default()))
                }
                (Reading::List(ListReading::Reserves), _) => {
                    let rows = reserve_rows(&self.character.powers.amounts, self.character.session.as_ref(), wording);
                    all.lists.insert(path.clone(), rows).and(None)
                }
                (Reading::List(ListReading::Abilities), _) => {
                    all.lists.insert(path.clone(), ability_rows(&self.character.powers.learned, wording)).and(None)
                }
                (_, None) => None,
                (Reading::List(list), Some(handle)) => {
                    let rows = match list {
                        ListReading::Mod(id, fields) => {
                            machines.view(handle, |it| host?.screen_list(id, fields, name, it)).flatten()
                        }
                        own => read_list(own, handle, machines, wording),
                    };
                    all.lists.insert(path.clone(), rows.unwrap_or_default());
                    None
                }
                (Reading::Mod(id, kind), Some(handle)) => {
                    machines.view(handle, |it| host?.screen_value(id, *kind, name, it)).flatten()
                }
                (own, Some(handle)) => Some(read(own, handle, machines, wording)),
            };
            all.values.extend(value.map(|value| (path.clone(), value)));
        }
        all
    }
}

impl Server {
    /// It is refused unless the player's screen, as it would be now, has that element ready.
    pub(crate) fn press(&mut self, number: usize, pressed: packwright_protocol::Press) -> Option<()> {
        self.survey_prospect(number);
        let (host, generation) = (self.hosting.host.as_deref(), &**self.catalog.generation());
        let (player, machines, row) =
            (&mut self.players[number], &mut self.machines, pressed.row.map(|it| it as usize));
        let handle = check_menu(&mut player.character, &self.world, machines, generation);
        let screen = generation.screen_of(player.character.session.as_ref()?.menu);
        let readings = player.readings(handle, machines, &self.catalog, host);
        let has_row = |it: &Control| match &it.list {
            Some(list) => row.zip(readings.lists.get(list)).is_some_and(|(row, rows)| row < rows.len()),
            None => row.is_none(),
        };
        screen.offers(&pressed.element, row, &readings).then_some(())?;
        let is_deal = |it: &&Control| it.element == pressed.element && has_row(it) && it.action.is_of_dealings();
        if let Some(action) = screen.actions.iter().find(is_deal).map(|it| it.action.clone()) {
            return self.deal(number, &action, &pressed);
        }
        let handle = handle?;
        for control in screen.actions.iter().filter(|it| it.element == pressed.element && has_row(it)) {
            match &control.action {
                ScreenAction::Do(deed) => machines.perform(handle, *deed),
                ScreenAction::Set(name, adjustment) => machines.adjust_value(handle, name, *adjustment),
                ScreenAction::SetTyped(name) => {
                    let kind = &generation.machines[machines.look(handle).kind()?];
                    let bounds = &kind.values[kind.find_value(name)?].bounds;
                    let Some(typed) = pressed.text.trim().parse().ok().filter(|it| bounds.contains(it)) else {
                        let (title, least, most) = (title_case(name), bounds.start(), bounds.end());
                        player.say(format!("{title} must be a whole number from {least} to {most}"));
                        return None;
                    };
                    machines.adjust_value(handle, name, Adjustment::To(typed));
                }
                ScreenAction::Choose(name) => machines.choose(handle, name, row?),
                ScreenAction::Call(id) => {
                    let text = control.input.as_ref().map(|_| pressed.text.clone()).unwrap_or_default();
                    let (press, host) = (Press { player: player.profile.name.clone(), row: pressed.row, text }, host?);
                    machines.affect(handle, |it| host.screen_action(id, press, it));
                }
                ScreenAction::Open(_) | ScreenAction::Deal(_) | ScreenAction::Confirm => {}
            }
        }
        Some(())
    }
}
