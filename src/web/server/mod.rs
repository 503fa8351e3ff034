//! A local server with the page compiled in. The only user of axum.

mod guard;
mod routes;

use std::io;
use std::net::{Ipv4Addr, TcpListener};

/// A workbench that has its port, and is ready to serve.
pub struct Workbench {
    listener: TcpListener,
    port: u16,
}

impl Workbench {
    /// On this machine alone. Port 0 takes any that is free.
    pub fn open(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the program ends.
    pub fn serve(self, threads: Option<usize>) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes::all(self.port, threads)).await
        })
    }
}
