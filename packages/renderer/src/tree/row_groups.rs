//! Keys a list's items, and sorts them into groups.
//!
//! Dioxus compares every sibling whenever one is added, so appending to a flat list would cost as
//! much as the list is long. Each group is a component of its own, and an append renders only the
//! last. A row that changes group is mounted afresh, so rows stay in theirs where order allows.
//!
//! A browser, too, visits every sibling in every frame, so the groups far down a list are elements.

use std::{fmt, mem, rc::Rc};

use dioxus_a2ui_core::Segment;
use foldhash::{HashMap, HashSet};
use serde_json::{Map, Value};

use crate::store::ITEM_ID;

/// Appends start a new group once the last has this many rows.
const GROUP_SIZE: usize = 32;
/// The rows before the first group that is an element, and in each group of a long run.
const BLOCK_SIZE: usize = 128;
/// Up to this many new rows with ids go in one group, in which they can move and keep their state.
const MOST_MOVABLE: usize = 2_000;
/// Every row has copies of its id, so longer text does not count as one.
const LONGEST_ID: usize = 256;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum RowKey {
    Id(Rc<str>),
    Index(usize),
}

#[derive(Clone, PartialEq)]
pub(super) struct Row {
    pub key: RowKey,
    pub step: Segment,
}

#[derive(Clone, PartialEq)]
pub(super) struct Group {
    pub serial: usize,
    /// Whether it began so far down that it gets an element of its own.
    pub is_far: bool,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub(super) struct RowGroups {
    groups: Vec<Rc<Group>>,
    /// The length of the list, empty slots included.
    len: usize,
    /// The rows' ids, for as long as every row has one of its own.
    ids: HashSet<Rc<str>>,
    is_keyed_by_index: bool,
    next_serial: usize,
}

impl RowGroups {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = &Rc<Group>> {
        self.groups.iter()
    }

    /// Adds the items past the end of the list as it was.
    pub fn append(&mut self, items: &[Value]) {
        let Some(rows) = self.rows(items, self.len).filter(|_| !self.groups.is_empty()) else {
            return self.replace(items, false);
        };
        self.len = items.len();
        let is_short = rows.len() <= self.longest_run();
        match self.groups.last_mut().filter(|last| is_short && last.rows.len() < GROUP_SIZE) {
            Some(last) => Rc::make_mut(last).rows.extend(rows),
            None => self.add(&rows),
        }
    }

    /// Starts from the whole list again. If it was `resized`, an index no longer means the same item.
    pub fn replace(&mut self, items: &[Value], resized: bool) {
        self.len = items.len();
        self.ids.clear();
        self.is_keyed_by_index = false;
        let rows = self.rows(items, 0).or_else(|| {
            self.is_keyed_by_index = true;
            self.rows(items, 0)
        });
        let mut old = mem::take(&mut self.groups);
        if resized && self.is_keyed_by_index {
            old.clear();
        }
        self.regroup(rows.unwrap_or_default(), &old);
    }

    /// Starts from an object, which has a row for each entry, keyed by its name.
    pub fn replace_entries(&mut self, entries: &Map<String, Value>) {
        (self.len, self.is_keyed_by_index) = (0, false);
        let present = entries.iter().filter(|(_, value)| !value.is_null());
        let rows = present
            .map(|(name, _)| Row { key: RowKey::Id(name.as_str().into()), step: Segment::of_key(name) });
        let old = mem::take(&mut self.groups);
        self.regroup(rows.collect(), &old);
    }

    fn regroup(&mut self, rows: Vec<Row>, old: &[Rc<Group>]) {
        let homes: HashMap<&RowKey, usize> =
            old.iter().flat_map(|group| group.rows.iter().map(|row| (&row.key, group.serial))).collect();
        let mut unused: HashMap<usize, &Rc<Group>> = old.iter().map(|group| (group.serial, group)).collect();
        // Each run is an old group's rows, with the new and stray rows that stand beside them.
        let mut runs: Vec<(Option<&Rc<Group>>, Vec<Row>)> = Vec::new();
        for row in rows {
            let home = homes.get(&row.key).and_then(|serial| unused.remove(serial));
            match runs.last_mut() {
                Some((run_home, run)) if home.is_none() || run_home.is_none() => {
                    *run_home = run_home.or(home);
                    run.push(row);
                }
                _ => runs.push((home, vec![row])),
            }
        }
        for (home, rows) in runs {
            match home {
                Some(unchanged) if unchanged.rows == rows => self.groups.push(unchanged.clone()),
                Some(home) => self.groups.push(Rc::new(Group { rows, ..**home })),
                None => self.add(&rows),
            }
        }
    }

    /// Puts rows in new groups at the end.
    fn add(&mut self, rows: &[Row]) {
        let mut before: usize = self.groups.iter().map(|group| group.rows.len()).sum();
        for rows in rows.chunks(if rows.len() > self.longest_run() { BLOCK_SIZE } else { usize::MAX }) {
            self.next_serial += 1;
            let group = Group { serial: self.next_serial, is_far: before >= BLOCK_SIZE, rows: rows.to_vec() };
            self.groups.push(Rc::new(group));
            before += rows.len();
        }
    }

    /// Rows that are keyed by index never move.
    fn longest_run(&self) -> usize {
        if self.is_keyed_by_index { BLOCK_SIZE } else { MOST_MOVABLE }
    }

    /// The rows for the items from index `from` on, or `None` if one lacks an id of its own.
    fn rows(&mut self, items: &[Value], from: usize) -> Option<Vec<Row>> {
        let present = items.iter().enumerate().skip(from).filter(|(_, item)| !item.is_null());
        present
            .map(|(index, item)| {
                let key = match self.is_keyed_by_index {
                    true => RowKey::Index(index),
                    false => RowKey::Id(id_of(item).filter(|id| self.ids.insert(id.clone()))?),
                };
                Some(Row { key, step: Segment::Index(index) })
            })
            .collect()
    }
}

fn id_of(item: &Value) -> Option<Rc<str>> {
    match item.get(ITEM_ID)? {
        Value::String(id) if id.len() <= LONGEST_ID => Some(id.as_str().into()),
        Value::Number(id) => Some(id.to_string().into()),
        _ => None,
    }
}

impl fmt::Display for RowKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => write!(f, "#{id}"),
            Self::Index(index) => index.fmt(f),
        }
    }
}
