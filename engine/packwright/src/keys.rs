//! Window events as the client's input.

use glam::Vec2;
use packwright_client::{Button, Input};
use winit::{
    event::{MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};

pub(crate) fn inputs(event: &WindowEvent) -> Vec<Input> {
    match event {
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            let (is_down, counts) =
                (event.state.is_pressed(), !event.repeat || event.physical_key == KeyCode::Backspace);
            let key = name(event.physical_key).filter(|_| counts).map(|name| Input::Key(name, is_down));
            key.into_iter()
                .chain(event.text.as_ref().filter(|_| is_down).map(|it| Input::Text(it.to_string())))
                .collect()
        }
        WindowEvent::MouseInput { state, button: button @ (MouseButton::Left | MouseButton::Right), .. } => {
            let button = if *button == MouseButton::Left { Button::Primary } else { Button::Secondary };
            vec![if state.is_pressed() { Input::Press(button) } else { Input::Release(button) }]
        }
        WindowEvent::CursorMoved { position, .. } => {
            vec![Input::Pointer(Vec2::new(position.x as f32, position.y as f32))]
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => {
            vec![Input::Scroll(-lines.round() as i32)]
        }
        _ => Vec::new(),
    }
}

/// By position, so that the same fingers walk on any layout. It is the W3C's code for the key, less `Key` or `Digit`.
fn name(key: PhysicalKey) -> Option<String> {
    let PhysicalKey::Code(code) = key else { return None };
    Some(format!("{code:?}").trim_start_matches("Key").trim_start_matches("Digit").into())
}
