//! Window events as the client's input.

use glam::Vec2;
use packwright_client::{Button, Input, Key};
use winit::{
    event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};

pub(crate) fn inputs(event: &WindowEvent) -> Vec<Input> {
    match event {
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            let key = key(event.physical_key).filter(|key| !event.repeat || *key == Key::Backspace);
            let text =
                event.text.as_ref().filter(|_| event.state.is_pressed()).map(|text| Input::Text(text.to_string()));
            key.map(|key| Input::Key(key, event.state.is_pressed())).into_iter().chain(text).collect()
        }
        WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
            vec![Input::Press(Button::Primary)]
        }
        WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Right, .. } => {
            vec![Input::Press(Button::Secondary)]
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

/// By position, so that the same fingers walk on any layout.
fn key(key: PhysicalKey) -> Option<Key> {
    use KeyCode::*;
    let PhysicalKey::Code(code) = key else { return None };
    Some(match code {
        KeyW | ArrowUp => Key::Forward,
        KeyS | ArrowDown => Key::Back,
        KeyA | ArrowLeft => Key::Left,
        KeyD | ArrowRight => Key::Right,
        Space => Key::Jump,
        ShiftLeft | ShiftRight => Key::Shift,
        KeyE => Key::Inventory,
        Escape => Key::Escape,
        Enter | NumpadEnter => Key::Enter,
        Backspace => Key::Backspace,
        _ => Key::Hotbar(
            [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
                .iter()
                .position(|it| *it == code)? as u8,
        ),
    })
}
