//! A player's screens at 1920 by 1080, on a server of their own.

use std::{sync::Arc, time::Instant};

use anyhow::{Context, Result, anyhow};
use glam::UVec2;
use packwright_client::{Button, Input, Interface, Replica};
use packwright_content::Generation;
use packwright_protocol::{PlayerKey, Profile, Shelf, pipe};
use packwright_server::{Land, Server, Settings};
use packwright_ui::Viewport;

const WINDOW: UVec2 = UVec2::new(1920, 1080);

pub(crate) struct Desk {
    pub server: Server,
    pub replica: Replica,
    pub interface: Interface,
}

/// Presses these keys together.
pub(crate) fn tap(keys: &[&str]) -> Vec<Input> {
    [true, false]
        .into_iter()
        .flat_map(|is_down| keys.iter().map(move |key| Input::Key((*key).into(), is_down)))
        .collect()
}

impl Desk {
    pub(crate) fn new(generation: &Arc<Generation>) -> Result<Self> {
        let mut server = Server::new(generation.clone(), Settings { land: Land::Empty(None), ..Settings::default() });
        let ((server_end, client_end), shelf) = (pipe(), Shelf::default());
        let profile = Profile { key: PlayerKey([0; 32]), name: "Ada".into(), is_operator: true };
        server.join(server_end, shelf.clone(), profile).map_err(|refusal| anyhow!(refusal))?;
        let interface = Interface::new(generation, Viewport::new(WINDOW), 1);
        Ok(Self { server, replica: Replica::new(client_end, shelf)?, interface })
    }

    /// Waits for the server's answer too.
    pub(crate) fn click(&mut self, element: &str) -> Result<()> {
        self.frame([])?;
        let area = self.interface.shown().iter().find_map(|it| it.page.area_of(element)).context("it is not shown")?;
        self.frame([Input::Pointer(area.centre()), Input::Press(Button::Primary), Input::Release(Button::Primary)])
            .map(drop)
    }

    /// The seconds from the inputs to the page's pixels. The server then has its tick.
    pub(crate) fn frame(&mut self, inputs: impl IntoIterator<Item = Input>) -> Result<f64> {
        let started = Instant::now();
        inputs.into_iter().try_for_each(|input| self.interface.handle(&input, &mut self.replica))?;
        self.interface.lay_out(&mut self.replica, Viewport::new(WINDOW), 0.0);
        self.interface.paint(&self.replica);
        let seconds = started.elapsed().as_secs_f64();
        self.server.tick();
        self.replica.receive()?;
        Ok(seconds)
    }
}
