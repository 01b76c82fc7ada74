//! A bar chart on a logarithmic scale, as SVG.

const COLOURS: [&str; 4] = ["#4477aa", "#66ccee", "#228833", "#ccbb44"];
const ROW: usize = 22;
const CHARACTER: usize = 8;
const LONGEST_BAR: usize = 420;

/// One row of a chart.
#[derive(Clone, Debug)]
pub struct Bar {
    /// The text to its left.
    pub label: String,
    /// Its size, or what to say in place of one.
    pub value: Result<usize, String>,
    /// Bars with equal numbers have one colour.
    pub colour: usize,
}

/// Any text as XML character data. Characters that XML cannot hold become U+FFFD.
pub(super) fn escape(text: &str) -> String {
    let is_barred = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_text(&text.replace(is_barred, "\u{fffd}")).into_owned()
}

/// A chart of groups of bars, each group under its heading, all on one scale.
pub fn bar_chart(groups: &[(String, Vec<Bar>)]) -> String {
    let bars = || groups.iter().flat_map(|group| &group.1);
    let left = 24 + CHARACTER * bars().map(|bar| bar.label.chars().count()).max().unwrap_or(0);
    let most = bars().filter_map(|bar| bar.value.as_ref().ok()).max();
    let decades = most.map_or(0, |most| most.max(&1).ilog10()) + 1;
    let x =
        |value: f64| left as f64 + value.max(1.0).log10() / f64::from(decades) * LONGEST_BAR as f64;
    let headings = groups.iter().map(|group| group.0.chars().count() * CHARACTER + 24);
    let width = headings.fold(left + LONGEST_BAR + 80, usize::max);
    let bottom = (bars().count() + groups.len()) * ROW + groups.len() * 8 + 8;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{0}\" viewBox=\"0 0 {width} {0}\" \
         font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
        bottom + 2 * ROW
    );
    let text = |x: f64, y: usize, style: &str, text: &str| {
        format!("<text x=\"{x:.0}\" y=\"{y}\"{style}>{}</text>\n", escape(text))
    };
    let centred = " text-anchor=\"middle\" fill=\"#666\"";
    for decade in 0..=decades {
        let at = x(10f64.powi(decade as i32));
        svg += &format!("<path d=\"M{at:.0} {ROW}V{bottom}\" stroke=\"#e4e4e4\"/>\n");
        let unit = ["", "k", "M", "G"][decade as usize / 3 % 4];
        svg += &text(at, bottom + 15, centred, &format!("{}{unit}", 10u32.pow(decade % 3)));
    }
    let middle = (left + LONGEST_BAR / 2) as f64;
    svg += &text(middle, bottom + 35, centred, "nodes, on a logarithmic scale");
    let mut y = 0;
    for (heading, bars) in groups {
        y += ROW + 8;
        svg += &text(12.0, y - 8, " font-weight=\"bold\"", heading);
        for Bar { label, value, colour } in bars {
            let end = value.as_ref().map_or(left as f64, |&value| x(value as f64));
            let (length, fill) = (end - left as f64, COLOURS[colour % COLOURS.len()]);
            svg += &format!(
                "<rect x=\"{left}\" y=\"{}\" width=\"{length:.1}\" height=\"16\" fill=\"{fill}\"/>\n",
                y + 2
            );
            svg += &text(left as f64 - 8.0, y + 15, " text-anchor=\"end\"", label);
            let caption = value.as_ref().map_or_else(String::clone, usize::to_string);
            svg += &text(end + 6.0, y + 15, "", &caption);
            y += ROW;
        }
    }
    svg + "</svg>\n"
}
