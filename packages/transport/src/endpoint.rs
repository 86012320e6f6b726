use std::time::Duration;

use futures::future::{Either, select};
use futures_timer::Delay;
use serde_json::Value;

use crate::{
    Error,
    net::{self, Response},
};

/// Where an agent is, and how to call it. A string converts to one with the defaults.
///
/// In a browser, the address may be relative to the page.
#[derive(Clone)]
pub struct Endpoint {
    pub(crate) address: String,
    pub(crate) headers: Vec<(String, String)>,
    timeout: Duration,
    pub(crate) client: net::Client,
}

impl Endpoint {
    /// An endpoint with no headers and a time-out of two minutes.
    pub fn new(address: &str) -> Self {
        let address = net::absolute(address.trim());
        Self { address, headers: Vec::new(), timeout: Duration::from_secs(120), client: Default::default() }
    }

    /// Adds a header to every request. It never goes to another origin.
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// How long the agent may be silent during a turn. Keep-alive comments count as activity.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    pub(crate) fn at(&self, address: &str) -> Self {
        Self { address: address.into(), ..self.clone() }
    }

    pub(crate) async fn get(&self) -> Result<Response<'_>, Error> {
        Response::new(self, self.in_time(net::request(self, None)).await??)
    }

    pub(crate) async fn post(&self, body: &Value) -> Result<Response<'_>, Error> {
        let sender = self.clone().header("Content-Type", "application/json");
        let sender = sender.header("Accept", "text/event-stream, application/json, */*");
        Response::new(self, self.in_time(net::request(&sender, Some(body.to_string()))).await??)
    }

    pub(crate) async fn in_time<T>(&self, work: impl Future<Output = T>) -> Result<T, Error> {
        match select(std::pin::pin!(work), Delay::new(self.timeout)).await {
            Either::Left((result, _)) => Ok(result),
            Either::Right(_) => Err(Error::TimedOut),
        }
    }
}

impl<T: AsRef<str>> From<T> for Endpoint {
    fn from(address: T) -> Self {
        Self::new(address.as_ref())
    }
}
