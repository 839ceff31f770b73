//! What egui leaves to a program that must work without a mouse: a ring around the focus, jumps between panels,
//! scrolling, and a way back from menus and dialogs.

use eframe::egui::containers::menu::SubMenu;
use eframe::egui::scroll_area::ScrollAreaOutput;
use eframe::egui::{
    self, Context, FocusDirection, Id, Key, LayerId, Modifiers, Order, Popup, Rect, Response,
    ScrollArea, StrokeKind, TextEdit, Ui, UiBuilder, UiKind, Vec2, vec2,
};

use super::theme::{Palette, RADIUS, ROW_HEIGHT};

/// The parts of the window.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Region {
    Bar,
    Workspaces,
    Inputs,
    #[default]
    Results,
    Inspector,
    Dialog,
}

impl Region {
    /// Those that F6 goes through.
    const PANELS: [Self; 5] =
        [Self::Bar, Self::Workspaces, Self::Inputs, Self::Results, Self::Inspector];
}

#[derive(Clone, Copy, Default)]
struct State {
    /// As the last frame ended.
    focused: Option<Id>,
    has_moved: bool,
    /// To be scrolled to in this frame, in place of the whole widget.
    sought: Option<Rect>,
    /// Where the focus last was in each region. A click forgets these.
    places: [Option<Id>; 6],
    /// The panel that had the focus last.
    panel: Region,
    is_drawn: [bool; 6],
    drawing: Option<Region>,
    /// Its first widget is to get the focus.
    entered: Option<Region>,
    is_escaping: bool,
}

fn with_state<T>(ctx: &Context, work: impl FnOnce(&mut State) -> T) -> T {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::unique("keyboard"))))
}

fn state(ctx: &Context) -> State {
    with_state(ctx, |state| *state)
}

fn is_text_field(ctx: &Context, id: Id) -> bool {
    TextEdit::load_state(ctx, id).is_some()
}

fn is_in_a_dialog(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_some())
}

impl State {
    /// The region to which keys go.
    fn active(&self, ctx: &Context) -> Region {
        if is_in_a_dialog(ctx) { Region::Dialog } else { self.panel }
    }

    /// Goes back to where the focus was in `region`, or else to its start.
    fn enter(&mut self, ctx: &Context, region: Region) {
        let is_usable = |id: &Id| {
            ctx.viewport(|viewport| viewport.prev_pass.widgets.get(*id).is_some_and(|w| w.enabled))
        };
        match self.places[region as usize].take().filter(is_usable) {
            Some(id) => ctx.memory_mut(|memory| memory.request_focus(id)),
            None => self.entered = Some(region),
        }
    }

    fn jump(&mut self, ctx: &Context, step: usize) {
        let from = if self.focused.is_some() { self.panel } else { Region::Workspaces };
        let ring = Region::PANELS.len();
        let mut onward = (1..=ring).map(|n| Region::PANELS[(from as usize + n * step) % ring]);
        if let Some(region) = onward.find(|&region| self.is_drawn[region as usize]) {
            self.enter(ctx, region);
        }
    }

    /// egui drops the focus with a menu, a dialog or a removed row, and would start again from the top.
    fn resume(&mut self, ctx: &Context) {
        let region = self.active(ctx);
        let Some(place) = self.places[region as usize] else { return };
        // Enter and Escape leave a field, so that letters are keys again.
        if !is_text_field(ctx, place) || ctx.input(|input| input.key_pressed(Key::Tab)) {
            if !self.is_drawn[region as usize] {
                (self.places[region as usize], self.panel) = (None, Region::Results);
            }
            if self.is_drawn[self.active(ctx) as usize] {
                self.enter(ctx, self.active(ctx));
            }
        }
    }
}

/// Call this before anything is drawn.
pub fn begin(ctx: &Context) {
    let mut state = State { sought: None, entered: None, ..state(ctx) };
    if ctx.input(|input| input.pointer.any_pressed()) {
        (state.places, state.panel) = <_>::default();
    }
    let is_free = !Popup::is_any_open(ctx) && !is_in_a_dialog(ctx);
    state.is_escaping = is_free
        && ctx.input(|input| input.key_pressed(Key::Escape))
        && !state.focused.is_some_and(|id| is_text_field(ctx, id));
    let pressed = |modifiers| ctx.input_mut(|input| input.consume_key(modifiers, Key::F6));
    if is_free && pressed(Modifiers::SHIFT) {
        state.jump(ctx, Region::PANELS.len() - 1);
    } else if is_free && pressed(Modifiers::NONE) {
        state.jump(ctx, 1);
    } else if !Popup::is_any_open(ctx) && ctx.memory(|memory| memory.focused().is_none()) {
        state.resume(ctx);
    }
    if !is_in_a_dialog(ctx) {
        state.places[Region::Dialog as usize] = None;
    }
    with_state(ctx, |kept| *kept = State { is_drawn: <_>::default(), ..state });
}

/// Call this after everything is drawn.
pub fn end(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused());
    let has_moved = with_state(ui, |state| {
        state.has_moved = std::mem::replace(&mut state.focused, focused) != focused;
        state.has_moved
    });
    // The arrow keys move the focus only once the frame is over.
    if has_moved || ui.input(|input| !input.keys_down.is_empty() && !input.events.is_empty()) {
        ui.request_repaint();
    }
    if is_chosen_from_a_menu(ui, focused) {
        Popup::close_all(ui);
    }
    // A field shows its focus itself.
    let widget = focused.filter(|&id| !is_text_field(ui, id)).and_then(|id| ui.read_response(id));
    let Some(widget) = widget.filter(|widget| widget.interact_rect.is_positive()) else { return };
    let ring = (2.0, Palette::of(ui).accent);
    let painter = ui.layer_painter(widget.layer_id);
    painter.rect_stroke(widget.interact_rect.expand(1.0), RADIUS, ring, StrokeKind::Outside);
}

/// By keys or by a screen reader. egui closes a menu only when the pointer chooses from it.
fn is_chosen_from_a_menu(ctx: &Context, focused: Option<Id>) -> bool {
    if !Popup::is_any_open(ctx) {
        return false;
    }
    let dialog = ctx.memory(|memory| memory.top_modal_layer());
    let items: Vec<Id> = ctx.viewport(|viewport| {
        let menus = viewport
            .this_pass
            .widgets
            .layers()
            .filter(|(layer, _)| layer.order == Order::Foreground && Some(**layer) != dialog);
        menus
            .flat_map(|(_, widgets)| widgets)
            .filter(|widget| widget.sense.senses_click())
            .map(|widget| widget.id)
            .collect()
    });
    let is_clicked = |id: Id| {
        ctx.input(|input| {
            let is_pressed = input.key_pressed(Key::Enter) || input.key_pressed(Key::Space);
            is_pressed && focused == Some(id)
                || input.has_accesskit_action_request(id, egui::accesskit::Action::Click)
        })
    };
    let opens_more = |id: Id| {
        let submenu = LayerId::new(Order::Foreground, SubMenu::id_from_widget_id(id));
        ctx.memory(|memory| memory.areas().is_visible(&submenu))
    };
    items.into_iter().any(|id| is_clicked(id) && !is_text_field(ctx, id) && !opens_more(id))
}

/// Whether Escape was pressed with no field, menu or dialog to leave.
pub fn is_escaping(ctx: &Context) -> bool {
    state(ctx).is_escaping
}

/// Also gives the widget with the focus, if `contents` drew it.
fn watching<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> (R, Option<egui::WidgetRect>) {
    let layer = ui.layer_id();
    let before = ui.viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).count());
    let answer = contents(ui);
    let widget = ui.memory(|memory| memory.focused()).and_then(|id| {
        ui.viewport(|viewport| {
            let widgets = &viewport.this_pass.widgets;
            widgets.order(id).filter(|&(own, place)| own == layer && place >= before)?;
            widgets.get(id).copied()
        })
    });
    (answer, widget)
}

pub fn region_ui<R>(ui: &mut Ui, region: Region, contents: impl FnOnce(&mut Ui) -> R) -> R {
    if !ui.is_visible() {
        return contents(ui);
    }
    let is_entered = with_state(ui, |state| {
        (state.is_drawn[region as usize], state.drawing) = (true, Some(region));
        state.entered == Some(region)
    });
    if is_entered {
        ui.memory_mut(|memory| {
            memory.focused().into_iter().for_each(|id| memory.surrender_focus(id));
            memory.move_focus(FocusDirection::Next);
        });
    }
    // With an id of its own, its widgets keep the focus when another panel comes or goes.
    let own = UiBuilder::new().scope_id(Id::unique(("region", region as u8)));
    let (answer, focused) = watching(ui, |ui| ui.scope_builder(own, contents).inner);
    with_state(ui, |state| {
        state.drawing = None;
        if let Some(widget) = focused {
            state.places[region as usize] = Some(widget.id);
            state.panel = if region == Region::Dialog { state.panel } else { region };
        }
    });
    answer
}

/// Scrolls to a part of the widget that has the focus.
pub fn seek(ctx: &Context, part: Rect) {
    with_state(ctx, |state| state.sought = Some(part));
}

/// Scroll areas that follow the focus, and that Page Up and Page Down move. Not for one that scrolls only sideways.
pub trait Keyed {
    fn show_keyed<R>(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R)
    -> ScrollAreaOutput<R>;

    fn show_keyed_rows<R>(
        self,
        ui: &mut Ui,
        row_height: f32,
        rows: usize,
        contents: impl FnOnce(&mut Ui, std::ops::Range<usize>) -> R,
    ) -> ScrollAreaOutput<R>;
}

impl Keyed for ScrollArea {
    fn show_keyed<R>(
        self,
        ui: &mut Ui,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> ScrollAreaOutput<R> {
        scroll(self, ui, |area, ui| area.show(ui, contents))
    }

    fn show_keyed_rows<R>(
        self,
        ui: &mut Ui,
        row_height: f32,
        rows: usize,
        contents: impl FnOnce(&mut Ui, std::ops::Range<usize>) -> R,
    ) -> ScrollAreaOutput<R> {
        scroll(self, ui, |area, ui| area.show_rows(ui, row_height, rows, contents))
    }
}

fn scroll<R>(
    mut area: ScrollArea,
    ui: &mut Ui,
    show: impl FnOnce(ScrollArea, &mut Ui) -> ScrollAreaOutput<R>,
) -> ScrollAreaOutput<R> {
    // Where to scroll is known only once the area is drawn, so it is done in the next frame.
    let id = ui.next_auto_id().with("scrolled by keys");
    if let Some(offset) = ui.data_mut(|data| data.remove_temp(id)) {
        area = area.scroll_offset(offset);
    }
    let (area, focused) = watching(ui, |ui| show(area, ui));
    let (state, seen, offset) = (state(ui), area.inner_rect, area.state.clamped_offset());
    let room = (area.content_size - seen.size()).max(Vec2::ZERO);
    let wanted = |widget: egui::WidgetRect| {
        state
            .sought
            .or((state.has_moved && state.focused == Some(widget.id)).then_some(widget.rect))
    };
    let mut shift = focused.and_then(wanted).map_or(Vec2::ZERO, |wanted| {
        // A row that is not drawn cannot take the focus, so the next one comes into view too.
        let wanted = wanted.expand2(vec2(0.0, ROW_HEIGHT));
        let [near, far] = [wanted.min - seen.min, wanted.max - seen.max];
        Vec2::ZERO.clamp(near.min(far), near.max(far))
    });
    // The window and each dialog scroll as a whole, so a panel's own area has one around it, and a table's has more.
    let depth = || ui.stack().iter().filter(|ui| ui.kind() == Some(UiKind::ScrollArea)).count();
    let is_in_reach = focused.is_some() || state.drawing == Some(state.active(ui)) && depth() <= 1;
    for (key, sign, has_room) in
        [(Key::PageUp, -1.0, offset.y > 0.5), (Key::PageDown, 1.0, offset.y < room.y - 0.5)]
    {
        if is_in_reach && has_room && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
        {
            shift.y += sign * 0.85 * seen.height();
        }
    }
    if shift != Vec2::ZERO {
        ui.data_mut(|data| data.insert_temp(id, (offset + shift).clamp(Vec2::ZERO, room)));
        ui.request_repaint();
    }
    area
}

pub trait Explained {
    /// A tooltip for the pointer and for the keyboard.
    fn explained(self, text: impl Into<egui::WidgetText>) -> Self;
}

impl Explained for Response {
    fn explained(self, text: impl Into<egui::WidgetText>) -> Self {
        let is_typed_in = || is_text_field(&self.ctx, self.id);
        if self.has_focus() && !Popup::is_any_open(&self.ctx) && !is_typed_in() {
            if self.interact_rect.is_positive() {
                self.show_tooltip_text(text);
            }
            return self;
        }
        self.on_hover_text(text)
    }
}
