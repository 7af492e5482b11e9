//! `nightrider serve`

use std::io::{ErrorKind, IsTerminal};
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use nightrider_lab::nets::Store;
use nightrider_server::limits::MEMORY_MB;
use nightrider_server::{Config, Database, Server, pasted_folder};

use crate::args::RulesArgs;
use crate::files::{Files, data_folder};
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
    #[command(flatten)]
    data: DataArgs,
    /// The memory for rules and games, in megabytes. Past it, requests are refused as busy
    #[arg(long, value_name = "MB", default_value_t = MEMORY_MB as u32, value_parser = clap::value_parser!(u32).range(64..))]
    memory: u32,
    /// A name by which the server is reached, as behind a proxy. Repeatable
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(clap::Args)]
pub struct DataArgs {
    /// The SQLite file of games and designs [default: nightrider/games.sqlite in your data directory]
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
}

impl DataArgs {
    fn path(&self) -> Result<PathBuf> {
        self.data.clone().map_or_else(default_data, Ok)
    }

    /// Opens the database beside any server that runs on it.
    pub fn open(&self) -> Result<Database> {
        let path = self.path()?;
        Database::open(&path).with_context(|| format!("cannot open {}", path.display()))
    }
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let data = args.data.path()?;
    args.rules.rules.append(&mut args.files);
    let Files { library, sources } = args.rules.files()?;
    report::warn(&library.check(), &sources);
    let hosts = args.allow_host.iter().chain([&args.host]).cloned().collect();
    let memory = (args.memory as usize).saturating_mul(1 << 20);
    // The database comes before the port, so that a second server learns where the first is.
    let server =
        Server::open(Config { hosts, library, memory, nets: Store::of_user(), ..Config::new(data.clone()) })
            .with_context(|| format!("cannot keep games in {}", data.display()))?;
    let listener = listen(&args)?;
    let address = format!("http://{}/", reachable(listener.local_addr()?)?);
    server.announce(&address)?;
    server.stop_on_signals()?;
    output::text(&format!("{address}\n"))?;
    eprintln!("Games are kept in {}. Stop with Ctrl+C.", data.display());
    let pasted = pasted_folder(&data)?;
    if pasted.exists() {
        eprintln!(
            "The texts that were pasted for older designs are in {}. Nothing there is served, and you may delete it.",
            pasted.display()
        );
    }
    if !args.no_open && std::io::stdout().is_terminal() {
        // Where there is no browser, the printed address is all that anyone needs.
        open::that_detached(&address).ok();
    }
    server.run(listener).with_context(|| format!("cannot close {}", data.display()))?;
    Ok(ExitCode::SUCCESS)
}

fn default_data() -> Result<PathBuf> {
    let folder = data_folder().map_err(|error| anyhow::anyhow!("{error}: give --data"))?;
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
