//! The lines that a player types after `/`, and those of the server's console.

use glam::IVec3;
use packwright_actors::{Character, Creature, Kind, Mode};
use packwright_base::did_you_mean;
use packwright_content::{BadName, DAY, Resource, Sky, Stack, Weather};
use packwright_world::{Body, EDGE, HEIGHT_IN_SECTIONS, section_of};

use crate::Server;

/// Each with what follows it, and whether it needs an operator.
const COMMANDS: [(&str, &str, bool); 16] = [
    ("help", "", false),
    ("list", "", false),
    ("say", " TEXT", false),
    ("kill", "", false),
    ("trade", " PLAYER", false),
    ("give", " ITEM [AMOUNT]", true),
    ("setblock", " X Y Z BLOCK", true),
    ("summon", " CREATURE", true),
    ("tp", " X Y Z", true),
    ("mode", " survival|creative", true),
    ("weather", " clear|rain|thunder", true),
    ("time", " 0..23999", true),
    ("book", " (BOOK [open|closed] [filtered|unfiltered] | copy PLAYER | place RECIPE [all])", true),
    ("reload", "", true),
    ("save", "", true),
    ("as", " PLAYER COMMAND", true),
];
const FURTHEST: i32 = 30_000_000;
const LONGEST_SAYING: usize = 256;

type Reply = Result<String, BadName>;

/// Who a command is run for.
#[derive(Clone, Copy)]
struct Speaker {
    /// None at the console.
    player: Option<usize>,
    is_operator: bool,
}

impl Speaker {
    fn number(self) -> Result<usize, BadName> {
        self.player.ok_or_else(|| BadName("This needs a player: put `as PLAYER` before it".into()))
    }
}

fn one_of<T: Copy>(name: &str, all: &[T], name_of: fn(T) -> &'static str) -> Result<T, BadName> {
    let help = || did_you_mean(name, all.iter().map(|it| name_of(*it))).unwrap_or_default();
    all.iter()
        .copied()
        .find(|it| name_of(*it) == name)
        .ok_or_else(|| BadName(format!("{name:?} is unknown: {}", help())))
}

impl Server {
    /// Runs a line of the server's console, and returns the reply.
    pub fn console(&mut self, line: &str) -> String {
        let words: Vec<&str> = line.trim().trim_start_matches('/').split_whitespace().collect();
        self.obey(Speaker { player: None, is_operator: true }, &words).unwrap_or_else(|refusal| refusal.0)
    }

    pub(crate) fn command(&mut self, number: usize, line: &str) {
        let (profile, words) = (&self.players[number].profile, line.split_whitespace().collect::<Vec<_>>());
        self.log.push(format!("{} ran /{}", profile.name, line.replace(char::is_control, " ")));
        let reply = self.obey(Speaker { player: Some(number), is_operator: profile.is_operator }, &words);
        let reply = reply.unwrap_or_else(|refusal| refusal.0);
        if !reply.is_empty() {
            self.players[number].say(reply);
        }
    }

    fn obey(&mut self, speaker: Speaker, words: &[&str]) -> Reply {
        let name = words.first().copied().unwrap_or("help");
        let (_, usage, needs_operator) = one_of(name, &COMMANDS, |it| it.0)?;
        if needs_operator && !speaker.is_operator {
            return Err(BadName(format!("Only an operator may use /{name}")));
        }
        let misuse = || BadName(format!("Usage: /{name}{usage}"));
        match *words {
            [] | ["help"] => {
                let allowed = COMMANDS.iter().filter(|(.., needs_operator)| speaker.is_operator || !needs_operator);
                Ok(allowed.map(|(name, usage, _)| format!("/{name}{usage}")).collect::<Vec<_>>().join(", "))
            }
            ["list"] => Ok(self.players.iter().map(|it| &*it.profile.name).collect::<Vec<_>>().join(", ")),
            ["say", _, ..] => {
                let name = speaker.player.map_or("[Server]", |number| &self.players[number].profile.name);
                let text: String =
                    words[1..].join(" ").chars().filter(|it| !it.is_control()).take(LONGEST_SAYING).collect();
                self.say(&format!("{name}: {text}"));
                Ok(String::new())
            }
            ["kill"] => self.speaking(speaker).map(|it| it.stance.vitals.health = 0).map(|()| String::new()),
            ["trade", name] => self.ask_to_trade(speaker.number()?, name),
            ["give", item] => self.give(speaker, item, "1"),
            ["give", item, amount] => self.give(speaker, item, amount),
            ["setblock", x, y, z, state] => self.set_block(speaker, [x, y, z], state),
            ["summon", kind] => self.summon(speaker, kind),
            ["tp", x, y, z] => self.teleport(speaker, [x, y, z]),
            ["mode", name] => {
                self.speaking(speaker)?.stance.mode = one_of(name, &Mode::ALL, Mode::name)?;
                Ok(format!("The mode is now {name}"))
            }
            ["weather", name] => {
                self.machines
                    .set_sky(Sky { weather: one_of(name, &Weather::ALL, Weather::name)?, ..self.machines.sky() });
                Ok(format!("The weather is now {name}"))
            }
            ["time", ticks] => self.change_time(ticks),
            ["book", ..] => self.book_command(speaker.number()?, &words[1..]).unwrap_or_else(|| Err(misuse())),
            ["reload"] => {
                self.wants_reload = true;
                Ok("Reloading the packs".into())
            }
            ["save"] => {
                self.unsaved.is_wanted = true;
                Ok("Saving".into())
            }
            ["as", name, command, ..] if command != "as" => {
                let player = self.players.iter().position(|it| it.profile.name.eq_ignore_ascii_case(name));
                let player = player.ok_or_else(|| BadName(format!("No player named {name:?} is here")))?;
                self.obey(Speaker { player: Some(player), ..speaker }, &words[2..])
            }
            _ => Err(misuse()),
        }
    }

    fn speaking(&mut self, speaker: Speaker) -> Result<&mut Character, BadName> {
        Ok(&mut self.players[speaker.number()?].character)
    }

    /// An item may have components after it, as a recipe gives them: `stew{"effect":"haste"}`.
    fn give(&mut self, speaker: Speaker, name: &str, amount: &str) -> Reply {
        let (generation, (item, components)) =
            (self.generation().clone(), name.split_at(name.find('{').unwrap_or(name.len())));
        let item = generation.items.find_typed(item, "item")?;
        let name = format!("{}{components}", generation.items.id(item));
        let unknown = || BadName(format!("No recipe gives {name}; its keys go in order, with no spaces"));
        let resource =
            if components.is_empty() { Some(Resource::of_item(item)) } else { self.catalog.find_resource(&name) };
        let amount: u32 = amount.parse().map_err(|_| BadName(format!("{amount:?} is not an amount")))?;
        let left = self
            .speaking(speaker)?
            .inventory
            .receive(Stack::new(resource.ok_or_else(unknown)?, amount.into()), &generation);
        Ok(format!("Gave {} {name}", u64::from(amount) - left.amount))
    }

    fn position(&mut self, speaker: Speaker, words: [&str; 3]) -> Result<IVec3, BadName> {
        let mut cell = IVec3::ZERO;
        for (axis, text) in words.into_iter().enumerate() {
            let (base, offset) = match text.strip_prefix('~') {
                Some(offset) => {
                    (self.speaking(speaker)?.stance.body.cell()[axis], if offset.is_empty() { "0" } else { offset })
                }
                None => (0, text),
            };
            let offset = offset.parse().map_err(|_| BadName(format!("{text:?} is not a number, or ~ and a number")))?;
            cell[axis] = base.saturating_add(offset);
        }
        let is_inside = cell
            .clamp(IVec3::splat(-FURTHEST).with_y(0), IVec3::splat(FURTHEST).with_y(HEIGHT_IN_SECTIONS * EDGE))
            == cell;
        is_inside.then_some(cell).ok_or_else(|| BadName(format!("{cell} is outside the world")))
    }

    fn set_block(&mut self, speaker: Speaker, position: [&str; 3], name: &str) -> Reply {
        let (cell, state) = (self.position(speaker, position)?, self.generation().find_typed_state(name)?);
        let is_set = self.world.section(section_of(cell)).is_some() && self.put_block(cell, state).is_some();
        Ok(match is_set {
            true => format!("Set {cell} to {}", self.catalog.state_name(state)),
            false => format!("{cell} is not an empty cell of the loaded world"),
        })
    }

    fn teleport(&mut self, speaker: Speaker, position: [&str; 3]) -> Reply {
        let cell = self.position(speaker, position)?;
        self.speaking(speaker)?.stance.body = Body::standing_in(cell);
        Ok(format!("Moved to {cell}"))
    }

    fn summon(&mut self, speaker: Speaker, name: &str) -> Reply {
        let creature = Creature::new(self.generation().creatures.find_typed(name, "creature")?, self.generation());
        let (reply, stance) = (format!("Summoned {}", creature.kind), self.speaking(speaker)?.stance);
        self.entities.spawn(stance.body.feet, stance.intent.yaw, Kind::Creature(creature));
        Ok(reply)
    }

    fn change_time(&mut self, ticks: &str) -> Reply {
        let help = || BadName(format!("{ticks:?} is not a time of day, from 0 at sunrise to {}", DAY - 1));
        let time_of_day = ticks.parse().ok().filter(|time| *time < DAY).ok_or_else(help)?;
        self.machines.set_sky(Sky { time_of_day, ..self.machines.sky() });
        Ok(format!("The time of day is now {time_of_day}"))
    }
}
