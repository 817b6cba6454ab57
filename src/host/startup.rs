//! Starts the window, the app's thread and the workers, and joins them to each other.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::{Result, anyhow};

use super::app_thread::AppThread;
use super::atomic::remove_abandoned_files;
use super::clipboard::SystemClipboard;
use super::front_end::DesktopFrontEnd;
use super::rule_folders::RuleFolders;
use super::window::{Window, WindowOptions};
use super::window_requests::WindowRequests;
use super::workers::JobWorkers;
use super::{ending, folders};
use crate::app::{App, Event};
use crate::services;

/// Shows the app until it quits. However that comes about, `finish` then gets the app as it was, and gives the exit status.
pub fn run_window(
    app: App,
    options: &WindowOptions,
    rules: RuleFolders,
    finish: impl FnOnce(Result<App>) -> u8 + Send + 'static,
) -> Result<u8> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    super::allocator::limit_kept_memory();
    let cannot_open = |cause: anyhow::Error| {
        anyhow!(
            "cannot open a window on the display: {cause:#}. With no display, try \"life13h render -o life.png\""
        )
    };
    let (event_sender, events) = mpsc::channel();
    let mut window = Window::open(app.frame(), options, event_sender.clone()).map_err(cannot_open)?;
    for own_folder in [folders::state(), folders::configuration()].into_iter().flatten() {
        remove_abandoned_files(&own_folder);
    }
    let clipboard = Box::<SystemClipboard>::default();
    let front_end = Arc::new(DesktopFrontEnd::new(
        folders::state(),
        folders::configuration(),
        folders::scrapbook(),
        rules,
        clipboard,
    ));
    let workers = start_workers(front_end.clone(), event_sender.clone());
    let (request_sender, requests) = WindowRequests::channel();
    let app_thread =
        AppThread { app, events, event_sender: event_sender.clone(), workers, window: request_sender };
    let app_thread = thread::spawn(move || app_thread.run());
    ending::prepare(Box::new(move || {
        let _ = event_sender.send(Event::Close);
        let app = app_thread.join().map_err(|_| anyhow!("the simulation stopped unexpectedly"));
        front_end.close_clipboard();
        finish(app)
    }));
    window.serve(&requests);
    drop(window);
    Ok(ending::wind_up())
}

fn start_workers(front_end: Arc<DesktopFrontEnd>, events: Sender<Event>) -> JobWorkers {
    JobWorkers::new(Arc::new(move |job, keep_going| services::perform(job, &*front_end, keep_going)), events)
}
