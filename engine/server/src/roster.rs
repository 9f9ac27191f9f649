//! Players' coming and going, and their deaths.

use glam::DVec3;
use packwright_actors::{Character, Kind, PlayerKey};
use packwright_protocol::{Profile, ServerEnd, Shelf, Update};
use packwright_recipe_book::Keeper;
use packwright_save::Resident;
use packwright_world::Body;

use crate::{Land, Server, player::Player};

/// How far below the eye a dropped item starts.
const HAND_DROP: f64 = 0.4;

impl Server {
    /// Lets a player in, or says why not. `shelf` is where their client looks for each generation.
    pub fn join(&mut self, end: ServerEnd, shelf: Shelf, profile: Profile) -> Result<(), String> {
        if self.residents().any(|(key, name, _)| key != profile.key && name.eq_ignore_ascii_case(&profile.name)) {
            return Err(format!("the name {:?} belongs to another player of this world", profile.name));
        }
        self.kick(profile.key, "you joined from elsewhere");
        let resident = self.absent.remove(&profile.key);
        let books = resident.as_ref().map(|it| it.books.clone()).unwrap_or_default();
        let character = resident.map_or_else(|| self.newcomer(), |it| self.returning(it));
        self.say(&format!("{} joined", profile.name));
        self.log.push(format!("{} joined", profile.name));
        // From the top down, so that coming and going changes no entity's number, by which a creature roams.
        self.joins += 1;
        let books = Keeper::new(books, self.joins, self.generation());
        let mut player = Player::new(end, shelf, profile, (character, books), u64::MAX - self.joins);
        player.announce(self.generation());
        player.send(&Update::ReloadErrors(self.reload_errors.clone()));
        let number = self.players.len();
        self.players.push(player);
        self.turn_out_guest(number);
        self.survey_prospect(number);
        self.players[number].report(
            &[],
            (&self.world, &self.storages),
            &mut self.machines,
            &self.catalog,
            self.hosting.host.as_deref(),
        );
        self.ask_mods(number);
        self.report_sources(number);
        Ok(())
    }

    fn newcomer(&self) -> Character {
        let (mut character, generation) = (Character::new(self.start(), self.settings.mode), self.generation());
        let terrain = generation.terrain().filter(|_| self.settings.land == Land::Terrain);
        terrain.iter().flat_map(|it| &it.start_items).for_each(|stack| character.inventory.take_in(*stack, generation));
        character
    }

    /// What had no slot in the meantime gets one now, if it can.
    fn returning(&self, Resident { mut character, is_placed, .. }: Resident) -> Character {
        let loose = std::mem::take(&mut character.inventory.spilt);
        loose.into_iter().for_each(|stack| character.inventory.take_in(stack, self.generation()));
        if !is_placed {
            character.stance.body = Body::standing_in(self.start());
        }
        character
    }

    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    pub fn online(&self) -> Vec<Profile> {
        self.players.iter().map(|player| player.profile.clone()).collect()
    }

    /// Every player that the world knows, there or not, with their name.
    pub fn residents(&self) -> impl Iterator<Item = (PlayerKey, &str, &Character)> {
        let absent = self.absent.iter().map(|(key, it)| (*key, &*it.name, &it.character));
        self.players.iter().map(|it| (it.profile.key, &*it.profile.name, &it.character)).chain(absent)
    }

    /// That of a player who is in the world. Their client hears of any change at the end of the next tick.
    pub fn character_mut(&mut self, key: PlayerKey) -> Option<&mut Character> {
        self.players.iter_mut().find(|it| it.profile.key == key).map(|it| &mut it.character)
    }

    pub fn kick(&mut self, key: PlayerKey, reason: &str) {
        self.players.iter_mut().filter(|it| it.profile.key == key).for_each(|it| it.dismiss(reason.into()));
        self.see_off();
    }

    pub fn set_operator(&mut self, key: PlayerKey, is_operator: bool) {
        self.players.iter_mut().filter(|it| it.profile.key == key).for_each(|it| it.profile.is_operator = is_operator);
    }

    /// Puts away the menus of those whose connections have ended, and keeps what they have for their return.
    pub(crate) fn see_off(&mut self) {
        while let Some(number) = self.players.iter().position(|player| !player.is_connected()) {
            // Mods hear of a change even if it was the last thing that the player did.
            self.players[number].report_books(&mut self.library);
            self.players[number].character.close_menu(self.catalog.generation());
            self.settle(number);
            let Player { profile: Profile { key, name, .. }, character, books, dismissal, columns, .. } =
                self.players.remove(number);
            self.release_columns(columns.into_iter().collect());
            self.say(&format!("{name} left"));
            self.log.push(format!("{name} left{}", dismissal.map(|why| format!(": {why}")).unwrap_or_default()));
            self.unsaved.leavers.insert(key);
            self.absent.insert(key, Resident { name, character, books: books.books().clone(), is_placed: true });
        }
    }

    /// Puts what a player has spilt on the ground, and sees to their death if they have no health left.
    pub(crate) fn settle(&mut self, number: usize) {
        let character = &mut self.players[number].character;
        let (body, yaw) = (character.stance.body, character.stance.intent.yaw);
        for stack in std::mem::take(&mut character.inventory.spilt) {
            self.entities.spawn(body.eye() - DVec3::Y * HAND_DROP, yaw, Kind::thrown(stack));
        }
        if character.stance.vitals.health > 0 {
            return;
        }
        self.dismount(number);
        let (start, player) = (self.start(), &mut self.players[number]);
        player
            .character
            .die(start)
            .into_iter()
            .for_each(|stack| self.entities.spawn(body.feet, yaw, Kind::dropped(stack)));
        player.say(format!("You died. What you had lies at {}, and stays until it is picked up.", body.cell()));
        self.log.push(format!("{} died at {}", player.profile.name, body.cell()));
    }
}
