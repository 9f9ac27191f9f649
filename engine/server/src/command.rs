//! The lines that a player types after `/`.

use packwright_base::did_you_mean;
use packwright_content::{BadName, DAY, Resource, Sky, Stack, Weather};
use packwright_world::section_of;

use crate::Server;

const USAGE: &str = "Commands: /give ITEM [AMOUNT], /setblock X Y Z BLOCK[PROPERTY=VALUE,…], /weather clear|rain|thunder, \
     /time 0..23999";

impl Server {
    pub(crate) fn command(&mut self, number: usize, line: &str) {
        let reply = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["give", item] => self.give(number, item, "1"),
            ["give", item, amount] => self.give(number, item, amount),
            ["setblock", x, y, z, state] => self.set_block(number, [x, y, z], state),
            ["weather", name] => self.change_weather(name),
            ["time", ticks] => self.change_time(ticks),
            _ => Ok(USAGE.into()),
        };
        self.players[number].say(reply.unwrap_or_else(|refusal| refusal.0));
    }

    fn give(&mut self, number: usize, name: &str, amount: &str) -> Result<String, BadName> {
        let generation = self.catalog.generation();
        let item = generation.items.find_typed(name, "item")?;
        let amount: u32 = amount.parse().map_err(|_| BadName(format!("{amount:?} is not an amount")))?;
        let left =
            self.players[number].inventory.receive(Stack::new(Resource::of_item(item), amount.into()), generation);
        Ok(format!("Gave {} {}", u64::from(amount) - left.amount, generation.items.id(item)))
    }

    fn set_block(&mut self, number: usize, position: [&str; 3], name: &str) -> Result<String, BadName> {
        let mut cell = self.players[number].body.cell();
        for (axis, text) in position.into_iter().enumerate() {
            let (base, offset) = text.strip_prefix('~').map_or((0, text), |offset| (cell[axis], offset));
            let offset = if offset.is_empty() { Ok(0) } else { offset.parse() };
            cell[axis] = base
                .saturating_add(offset.map_err(|_| BadName(format!("{text:?} is not a number, or ~ and a number")))?);
        }
        let state = self.catalog.generation().find_typed_state(name)?;
        let is_set = self.world.section(section_of(cell)).is_some() && self.put_block(cell, state).is_some();
        Ok(match is_set {
            true => format!("Set {cell} to {}", self.catalog.state_name(state)),
            false => format!("{cell} is not an empty cell of the loaded world"),
        })
    }

    fn change_weather(&mut self, name: &str) -> Result<String, BadName> {
        let help = || BadName(did_you_mean(name, Weather::ALL.map(Weather::name)).unwrap_or_default());
        self.machines.set_sky(Sky { weather: Weather::named(name).ok_or_else(help)?, ..self.machines.sky() });
        Ok(format!("The weather is now {name}"))
    }

    fn change_time(&mut self, ticks: &str) -> Result<String, BadName> {
        let help = || BadName(format!("{ticks:?} is not a time of day, from 0 at sunrise to {}", DAY - 1));
        let time_of_day = ticks.parse().ok().filter(|time| *time < DAY).ok_or_else(help)?;
        self.machines.set_sky(Sky { time_of_day, ..self.machines.sky() });
        Ok(format!("The time of day is now {time_of_day}"))
    }
}
