//! Real clients and a real server, joined by the byte pipe and stepped by hand.

mod abilities;
mod aids;
mod blocks;
mod book_placing;
mod book_settings;
mod controls;
mod crafting;
mod creatures;
mod delay;
mod extreme_requests;
mod extreme_updates;
mod fixture;
mod gestures;
mod model_data;
mod pause;
mod pointer;
mod progression;
mod refusals;
mod reloads;
mod screens;
mod shared_menus;
mod storage;
mod terrain;
mod vitals;
mod wheel;
mod workshop;
