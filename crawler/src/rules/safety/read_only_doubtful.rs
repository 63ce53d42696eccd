use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::quote;
use crate::words::Words;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "read-only-doubtful",
    title: "A tool that changes something is marked read-only",
    group: Group::Safety,
    severity: Severity::Warning,
    weight: 7,
    when: "A script's tool sets `readOnlyHint`, and its name says that it adds to, updates or removes from a cart, \
        an account or the like.",
    why: "Agents call a read-only tool without asking their user.",
    example: "annotations: { readOnlyHint: false }",
    check,
};

const CHANGES: &str = "add create update edit change save remove clear submit adicionar criar atualizar alterar salvar \
    remover limpar agregar anadir crear actualizar cambiar guardar quitar vaciar";
/// Without one of these, the verb may be about a sum or the screen, as in `add_numbers` and `update_chart`.
const KEPT_THINGS: &str = "cart basket wishlist order booking reservation account profile address password subscription \
    comment review todo task ticket carrinho carrito cesta pedido reserva conta cuenta perfil endereco direccion \
    comentario tarefa tarea";

fn check(survey: &Survey) -> Vec<Hit> {
    let doubtful = survey.scripted_tools().filter(|tool| {
        let name = Words::of(tool.name());
        tool.definition.hints.read_only
            && name.starts_with(CHANGES)
            && name.has(KEPT_THINGS)
            && name.effect().is_none()
    });
    let hits = doubtful.map(|tool| {
        Hit::on_tool(
            tool,
            format!("{} seems to change something, and is marked read-only.", quote(tool.name())),
        )
        .fix(format!("Remove readOnlyHint from {}, or give it a name that says what it reads.", tool.name()))
    });
    hits.collect()
}
