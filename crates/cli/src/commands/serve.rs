//! `nightrider serve`

use std::io::{ErrorKind, IsTerminal};
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use nightrider_server::{Config, Server};

use crate::args::RulesArgs;
use crate::files::Files;
use crate::{output, report};

const DEFAULT_PORT: u16 = 8642;

#[derive(clap::Args)]
pub struct Args {
    /// Files of your own games, as for --rules
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The port, or 0 for any free one [default: 8642 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on. 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// The SQLite file of games and designs [default: nightrider/games.sqlite in your data directory]
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// A name by which the server is reached, as behind a proxy. Repeatable
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let data = args.data.clone().map_or_else(default_data, Ok)?;
    args.rules.rules.append(&mut args.files);
    let Files { library, sources } = args.rules.files()?;
    report::warn(&library.check(), &sources);
    let listener = listen(&args)?;
    let hosts = args.allow_host.into_iter().chain([args.host]).collect();
    let server = Server::open(Config { data: data.clone(), hosts, library })
        .with_context(|| format!("cannot keep games in {}", data.display()))?;
    let address = format!("http://{}/", reachable(listener.local_addr()?)?);
    output::text(&format!("{address}\n"))?;
    eprintln!("Games are kept in {}. Stop with Ctrl+C.", data.display());
    if !args.no_open && std::io::stdout().is_terminal() {
        // Where there is no browser, the printed address is all that anyone needs.
        open::that_detached(&address).ok();
    }
    server.run(listener)?;
    Ok(ExitCode::SUCCESS)
}

fn default_data() -> Result<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy();
    let folder =
        folders.context("cannot find your data directory: give --data")?.data_dir().join("nightrider");
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder.join("games.sqlite"))
}

fn listen(args: &Args) -> Result<TcpListener> {
    let (host, port) = (args.host.as_str(), args.port.unwrap_or(DEFAULT_PORT));
    match TcpListener::bind((host, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse && args.port.is_none() => {
            TcpListener::bind((host, 0))
        }
        listener => listener,
    }
    .with_context(|| format!("cannot listen on {host}, port {port}"))
}

/// An address of this machine in place of "any", so that the links that the pages give work for others.
fn reachable(mut address: SocketAddr) -> Result<SocketAddr> {
    if address.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs()?;
        let usable = interfaces
            .iter()
            .filter(|face| face.ip().is_ipv4() == address.is_ipv4() && !face.is_link_local());
        address.set_ip(usable.min_by_key(|face| face.is_loopback()).map_or(address.ip(), |face| face.ip()));
    }
    Ok(address)
}
