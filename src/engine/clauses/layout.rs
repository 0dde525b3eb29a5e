//! Which group each polygon ends up in, and from which line on.

use super::group::{GroupKind, GroupShape, PolygonGroup};
use super::polygon::{AttackPolygon, blend, class_digit, fewest_bounds, offset, period};
use crate::engine::counter::floor_div;
use crate::position::Position;
use crate::rules::clauses::decide::Decider;
use crate::rules::clauses::{Condition, Linear, Y};

/// The most classes in a group, unless they come into use as the heaps grow.
pub(super) const MOST_CLASSES: i64 = 1 << 17;
/// Strips are kept as bits up to this coefficient, and up to this width or distance.
const STEEPEST: u64 = 64;
pub(super) const WIDEST: i64 = 1 << 12;

/// How a polygon joins a group.
#[derive(Clone)]
pub(super) struct GroupEntry {
    pub(super) group: usize,
    /// Inequalities on the line. Where they all hold, the polygon is just its two edges.
    pub(super) simple: Vec<Linear>,
    lower: Linear,
    upper: Linear,
    /// For strips, how many times each edge holds the key.
    scales: Option<(i64, i64)>,
}

impl GroupEntry {
    /// The range of keys, or the offsets of the edges.
    #[inline]
    pub(super) fn offsets(&self, attacker: Position) -> (i64, i64) {
        let (a, b) = (offset(&self.lower, attacker), offset(&self.upper, attacker));
        self.scales.map_or((a, b), |(p, q)| (-floor_div(a, p), floor_div(b, q) + 1))
    }
}

/// What a position attacks on the lines after its own.
pub(super) struct PolygonLayout {
    pub(super) polygons: Vec<(AttackPolygon, Option<GroupEntry>)>,
    /// The cheapest to ask come first.
    pub(super) groups: Vec<PolygonGroup>,
}

impl PolygonLayout {
    /// For `polygons` that were made for `context`.
    pub(super) fn new(
        mut polygons: Vec<AttackPolygon>,
        context: &[Condition],
        decider: &mut Decider,
    ) -> Self {
        polygons.sort_by_key(|polygon| (polygon.congruences.len(), polygon.sides.len()));
        let mut layout = Self { polygons: Vec::new(), groups: Vec::new() };
        for polygon in polygons {
            let entry = layout.entry(&polygon, context, decider);
            layout.polygons.push((polygon, entry));
        }
        // Strips go into the windowed groups of their direction too, whose gaps they may well fill.
        for (polygon, entry) in layout.polygons.clone() {
            let Some(entry) = entry.filter(|entry| entry.scales.is_some()) else { continue };
            for (group, PolygonGroup { kind, .. }) in layout.groups.iter().enumerate() {
                let bare = GroupKind { window: Vec::new(), ..kind.clone() };
                if group != entry.group && bare == layout.groups[entry.group].kind {
                    let entry = GroupEntry { group, ..entry.clone() };
                    layout.polygons.push((polygon.clone(), Some(entry)));
                }
            }
        }
        layout
    }

    /// The way into a group, unless the polygon is bounded or has too many classes.
    fn entry(
        &mut self,
        polygon: &AttackPolygon,
        context: &[Condition],
        decider: &mut Decider,
    ) -> Option<GroupEntry> {
        let (window, sides): (Vec<Linear>, Vec<Linear>) =
            polygon.sides.iter().partition(|side| (side.u, side.v) == (0, 0));
        let bounds = polygon.bounds.iter().filter(|bound| bound.x != 0);
        let is_brief = bounds.clone().any(|bound| bound.x < 0);
        let mut simple: Vec<_> = bounds.map(|bound| bound.at_least(0)).collect();
        // On each side, the edge that ends up innermost is the one that gains least by each line.
        let mut edge = |sign: i64| {
            let edges = sides.iter().filter(|side| side.y.signum() == sign);
            let inner = *edges.clone().min_by(|a, b| (a.x * b.y.abs()).cmp(&(b.x * a.y.abs())))?;
            let passed = edges.map(|&edge| blend(inner.y.abs(), edge, -edge.y.abs(), inner));
            simple.extend(passed.map(|passed| passed.unwrap_or(Condition::NEVER)));
            Some(inner)
        };
        let (lower, upper) = (edge(1).unwrap_or(Y), edge(-1).unwrap_or_default());
        let width = blend(-upper.y, lower, lower.y, upper).map(|width| width.form);
        let is_strip = upper.y != 0
            && width.is_some_and(|w| w.largest_coefficient() == 0 && w.constant <= WIDEST)
            && lower.largest_coefficient() <= STEEPEST
            && lower.constant.abs() <= WIDEST;
        let scale = |edge: Linear| num_integer::gcd(edge.x, edge.y);
        let shape = match () {
            () if is_brief && sides.is_empty() => GroupShape::Whole,
            () if is_brief || lower.x * -upper.y + upper.x * lower.y < 0 => return None,
            () if is_strip => GroupShape::Strips((lower.x / scale(lower), lower.y / scale(lower))),
            () if upper.y == 0 => GroupShape::Floors((lower.x, lower.y)),
            () => GroupShape::Wedges((lower.x, lower.y), (upper.x, upper.y)),
        };
        let classes = match (shape, &polygon.congruences[..]) {
            (GroupShape::Floors(_), &[(form, modulus)])
                if form.largest_coefficient() <= STEEPEST =>
            {
                class_digit(form.constant, modulus)
            }
            (_, all) => all.iter().map(|&(_, modulus)| modulus).fold(1, i64::saturating_mul),
        };
        let period = period([polygon]).filter(|_| classes <= MOST_CLASSES)?;
        let congruences = polygon.congruences.iter().map(|&(form, m)| ((form.x, form.y), m));
        let kind = GroupKind { shape, congruences: congruences.collect(), window, period };
        let group = self.groups.iter().position(|group| group.kind == kind).unwrap_or_else(|| {
            self.groups.push(PolygonGroup::new(kind));
            self.groups.len() - 1
        });
        let scales = is_strip.then(|| (scale(lower), scale(upper)));
        let simple = fewest_bounds(simple, context, decider);
        Some(GroupEntry { group, simple, lower, upper, scales })
    }
}
