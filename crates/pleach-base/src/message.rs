//! Messages that name options. The command line and Python each spell those in their own way.

use std::cell::RefCell;
use std::fmt;

macro_rules! settings {
    (switches: $($switch:ident $switch_name:literal)+; others: $($other:ident $name:literal)+) => {
        /// An option of a source or a question, which a [`Message`] can name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Setting {
            $(#[doc = concat!("`", $switch_name, "`")] $switch,)+
            $(#[doc = concat!("`", $name, "`")] $other,)+
        }

        impl Setting {
            /// Such as `ignore_header`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$switch => $switch_name,)+
                    $(Self::$other => $name,)+
                }
            }

            fn named(name: &str) -> Option<Self> {
                [$(Self::$switch,)+ $(Self::$other,)+].into_iter().find(|setting| setting.name() == name)
            }

            /// Whether it is only on or off.
            pub fn is_switch(self) -> bool {
                matches!(self, $(Self::$switch)|+)
            }
        }
    };
}

settings! {
    switches:
    ByName "by_name" ByPosition "by_position" Competition "competition" Deadlocks "deadlocks"
    Directed "directed"
    ExactNames "exact_names" HashComments "hash_comments" HashNames "hash_names"
    IgnoreClocks "ignore_clocks" IgnoreHeader "ignore_header" Multigraph "multigraph"
    Minimal "minimal" NoNames "no_names" Simple "simple" Undirected "undirected" Unweighted "unweighted";
    others:
    Assume "assume" Avoid "avoid" Box "box" Charset "charset" Colours "colours" Data "data"
    Decimal "decimal" Define "define" Each "each" Encoding "encoding" Ends "ends" Family "family"
    Format "format" From "from" Initial "initial" Kind "kind" MaxCost "max_cost"
    MaxEdges "max_edges" MaxSize "max_size" MissingCost "missing_cost" MinProbability "min_probability"
    MissionTime "mission_time" Names "names" Over "over" Start "start"
    PartSize "part_size" Parts "parts" Project "project" Root "root" Roots "roots"
    Terminals "terminals" Through "through" Titles "titles" To "to" Top "top"
    Variables "variables" VertexWeights "vertex_weights" Weights "weights" Where "where"
}

impl Setting {
    /// The option with a value, as part of a message.
    pub fn to(self, value: impl ToString) -> Message {
        Message(vec![Part::Setting(self, Some(value.to_string()))])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Setting(Setting, Option<String>),
}

/// Text with options in it. It prints each by its [name](Setting::name).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

impl Message {
    /// The text, with what `spell` makes of each option and its value.
    pub fn worded(&self, spell: fn(Setting, Option<&str>) -> String) -> String {
        let word = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(setting, value) => spell(*setting, value.as_deref()),
        };
        self.0.iter().map(word).collect()
    }

    /// The message that prints as this text.
    #[doc(hidden)]
    pub fn from_printed(text: &str) -> Self {
        let part = |(place, piece): (usize, &str)| {
            let (name, value) = piece
                .split_once(": ")
                .map_or((piece, None), |(name, value)| (name, Some(value.into())));
            match Setting::named(name) {
                _ if place % 2 == 0 => Part::Text(piece.into()),
                Some(setting) => Part::Setting(setting, value),
                None => Part::Text(format!("`{piece}`")),
            }
        };
        Self(text.split('`').enumerate().map(part).collect())
    }

    /// The options that it names, in turn.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.0.iter().filter_map(|part| match part {
            Part::Text(_) => None,
            Part::Setting(setting, _) => Some(*setting),
        })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|setting, value| match value {
            Some(value) => format!("`{}: {value}`", setting.name()),
            None => format!("`{}`", setting.name()),
        }))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting, None)])
    }
}

/// A message while `message!` formats it.
#[derive(Default)]
pub struct MessageDraft(RefCell<Message>);

impl fmt::Write for &MessageDraft {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().0.push(Part::Text(text.into()));
        Ok(())
    }
}

impl MessageDraft {
    /// An argument that, where it is formatted, adds its parts as they are.
    pub fn argument(&self, message: impl Into<Message>) -> impl fmt::Display {
        let Message(parts) = message.into();
        fmt::from_fn(move |_| {
            self.0.borrow_mut().0.extend_from_slice(&parts);
            Ok(())
        })
    }

    /// The message of a text whose arguments come from this draft.
    pub fn finish(&self, text: fmt::Arguments<'_>) -> Message {
        fmt::write(&mut &*self, text).expect("a draft takes any text");
        self.0.take()
    }
}

/// Like `format!`, but it makes a [`Message`]. Each argument for a `{}` is a setting, a message or a text.
#[macro_export]
#[doc(hidden)]
macro_rules! message {
    ($text:literal $(, $argument:expr)* $(,)?) => {{
        let draft = $crate::MessageDraft::default();
        draft.finish(format_args!($text $(, draft.argument($argument))*))
    }};
}
