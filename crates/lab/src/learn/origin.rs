//! What a run begins with, and where its net goes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use nightrider::Rules;
use nightrider_player::Net;
use nightrider_player::net::Model;
use nightrider_player::net::inputs::Layout;

use crate::nets::{self, Store, StoreError};

/// What the weights begin as.
#[derive(Clone, Debug, Default)]
pub enum Start {
    /// The game's own net, or else that of a related game if it plays this one better than no net does.
    #[default]
    Known,
    /// Nothing, and the result is measured against no net.
    Fresh,
    /// The weights of this net, of any game, as far as they apply.
    From(Net),
}

#[derive(Clone, Debug)]
pub struct Origin {
    /// The net to beat.
    pub(super) net: Net,
    /// The net that has the first weights, if that is another.
    pub(super) source: Option<Net>,
    /// Nobody asked for `source`, so it may be worse than nothing.
    pub(super) is_guess: bool,
    pub(super) is_fresh: bool,
    /// The files that get the net.
    pub(super) files: Vec<PathBuf>,
    /// Whether one of them is the store's, so that the game plays with the net from now on.
    pub(super) is_kept: bool,
}

/// Whether one of a net's models could be the start of one for the game.
fn applies(net: &Net, rules: &Rules) -> bool {
    net.latest().is_some_and(|model| match model {
        Model::Policy(_) => Model::is_policy_for(rules),
        Model::Value(net) => !Model::is_policy_for(rules) && net.layout.has_board_of(&Layout::of(rules)),
    })
}

/// The net whose game has the most lines of its essence in common with this one, if that is half of them.
fn nearest(nets: impl Iterator<Item = Net>, rules: &Rules) -> Option<Net> {
    let essence = rules.definition().essence();
    let ours: HashSet<_> = essence.lines().collect();
    let likeness = |net: &Net| {
        let theirs: HashSet<_> = net.essence.lines().collect();
        100 * ours.intersection(&theirs).count() / ours.union(&theirs).count()
    };
    nets.filter(|net| applies(net, rules) && likeness(net) >= 50).max_by_key(likeness)
}

impl Origin {
    /// If `out` has a net of the game, the run goes on from that. Any other file there is refused, and so is kept.
    ///
    /// The store gets the net only if the run has to beat what the game plays with now, so that it never gets worse.
    pub fn find(
        rules: &Rules,
        store: &Store,
        out: Option<PathBuf>,
        start: Start,
    ) -> Result<Origin, StoreError> {
        let in_use = store.find(rules)?;

        let is_filled = |path: &&Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let resumed = out.as_deref().filter(is_filled).map(|path| nets::read_for(path, rules)).transpose()?;
        let is_fresh = matches!(start, Start::Fresh) && resumed.is_none();
        let net = resumed.or(in_use.clone().filter(|_| !is_fresh)).unwrap_or_else(|| Net::blank(rules));
        let is_kept = in_use.is_none_or(|in_use| in_use.proven.is_none() || in_use.proven == net.proven);
        let (source, is_guess) = match start {
            Start::From(source) if !applies(&source, rules) => {
                return Err(StoreError::Unrelated(source.game));
            }
            // The same command again goes on from where it left off.
            Start::From(source) if net.runs.iter().all(|run| run.from.as_ref() != Some(&source.game)) => {
                (Some(source), false)
            }
            Start::Known if net.runs.is_empty() => {
                let related = nearest(Net::all_shipped().chain(store.nets()), rules);
                let is_guess = related.is_some();
                (related, is_guess)
            }
            _ => (None, false),
        };
        let files: Vec<_> = out.into_iter().chain(store.path(rules).filter(|_| is_kept)).collect();
        if files.is_empty() {
            return Err(StoreError::Nowhere);
        }
        // A path that cannot be written must cost no work.
        files.iter().try_for_each(|path| store.check_writable(path))?;
        Ok(Origin { net, source, is_guess, is_fresh, is_kept: is_kept && store.path(rules).is_some(), files })
    }

    pub(super) fn save(&self, net: &Net) -> Result<(), StoreError> {
        self.files.iter().try_for_each(|path| nets::write(path, net))
    }
}
