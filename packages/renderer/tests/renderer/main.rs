mod app;
mod components;
mod custom;
mod fallbacks;
mod handle;
mod updates;
