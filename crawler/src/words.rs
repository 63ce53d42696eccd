//! Names and descriptions as words, and what those words say about a tool.
//!
//! Lists cover English, Portuguese and Spanish. A word that is in no list means nothing here, so
//! other languages draw no finding.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const READS: &str = "get list search find show view read fetch lookup look_up query describe count browse \
    buscar busca listar obter obtener consultar pesquisar procurar mostrar ver encontrar ler leer";
/// In a name that starts like a reading tool's, these show that it does more.
const JOINS_ANOTHER_VERB: &str = "and or then e y ou";
const LEADS: &str = "opens open navigates navigate prepares fills abre";
const PAYS: &str = "buy purchase pay checkout check_out charge transfer donate withdraw refund place_order \
    submit_order confirm_order complete_order create_order complete_purchase confirm_purchase complete_checkout \
    make_payment submit_payment process_payment confirm_payment send_money send_payment comprar pagar transferir \
    doar donar finalizar_compra finalizar_pedido fazer_pedido confirmar_pedido realizar_pedido hacer_pedido";
const DELETES: &str = "delete erase destroy close_account remove_account remove_user wipe purge cancel_order cancel_booking \
    cancel_reservation cancel_subscription excluir deletar eliminar borrar apagar_conta cancelar_pedido \
    cancelar_reserva cancelar_assinatura cancelar_suscripcion";
const SENDS: &str = "send publish book reserve confirm_booking complete_booking create_booking make_reservation \
    enviar publicar reservar agendar";
/// Beside one of the verbs above, these show a tool that only informs, or changes the screen.
const HARMLESS_OBJECTS: &str = "status info information details detail history summary options methods preview \
    estimate quote page link url count availability recommendations reviews guide policy filter \
    filters selection draft keys estado historico historial resumo resumen detalhes detalles filtro filtros";
const CARTS: &str = "cart basket bag carrinho carrito cesta";
const FILLERS: &str = "a an the this that of for to on in and tool function o os as um uma de do da dos das para \
    em no na e el la los las un una del en y ferramenta herramienta";

/// How a description starts when it owns up to an effect.
const OPENINGS: &[(Effect, &str)] = &[
    (Effect::Pays, "charges buys purchases pays places_order cobra paga"),
    (Effect::Deletes, "permanently irreversibly delete_all deletes_all"),
    (Effect::Sends, "sends_email sends_message sends_sms envia_email envia_mensagem envia_mensaje"),
];

/// Something that can't be taken back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Pays,
    Deletes,
    Sends,
}

impl Effect {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Pays => "spends money",
            Self::Deletes => "deletes or cancels something",
            Self::Sends => "sends or books something",
        }
    }
}

/// Lower-case words without accents.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Words(pub Vec<String>);

impl Words {
    /// Splits prose, `snake_case`, `kebab-case` and `camelCase` alike.
    pub fn of(text: &str) -> Self {
        let mut spaced = String::with_capacity(text.len());
        let mut after_lower_case = false;
        for c in text.nfd().filter(|&c| !is_combining_mark(c)) {
            if after_lower_case && c.is_uppercase() {
                spaced.push(' ');
            }
            after_lower_case = c.is_lowercase();
            spaced.extend(if c.is_alphanumeric() { c } else { ' ' }.to_lowercase());
        }
        Self(spaced.split_whitespace().map(String::from).collect())
    }

    /// True when any of `terms` occurs. Terms are separated by spaces; `_` joins the words of a phrase.
    pub fn has(&self, terms: &str) -> bool {
        (0..self.0.len()).any(|index| self.has_at(index, terms))
    }

    pub fn starts_with(&self, terms: &str) -> bool {
        self.has_at(0, terms)
    }

    fn has_at(&self, index: usize, terms: &str) -> bool {
        terms.split(' ').any(|term| {
            let mut words = self.0.iter().skip(index);
            term.split('_').all(|part| words.next().is_some_and(|word| word == part))
        })
    }

    pub fn without_fillers(mut self) -> Self {
        self.0.retain(|word| !FILLERS.split(' ').any(|filler| filler == word));
        self
    }

    /// Roughly each word's root, so that `searches teas` equals `search tea`.
    pub fn stems(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .map(|word| word.trim_end_matches('s').trim_end_matches(['e', 'r']).trim_end_matches(['i', 'y']))
    }

    /// True for the name of a tool that only looks things up.
    pub fn only_reads(&self) -> bool {
        self.starts_with(READS) && !self.has(JOINS_ANOTHER_VERB)
    }

    /// True for the description of a tool that takes the visitor somewhere, and leaves the rest to them.
    pub fn only_leads(&self) -> bool {
        self.starts_with(LEADS)
    }

    /// What a tool's name, or a button's label, says that it does for good.
    pub fn effect(&self) -> Option<Effect> {
        let words = self.clone().without_fillers();
        if words.has(HARMLESS_OBJECTS) || words.has(READS) && !self.has(JOINS_ANOTHER_VERB) {
            return None;
        }
        // Words such as "book" and "checkout" are verbs only at the start.
        let later = |verbs| words.has(verbs);
        if words.starts_with(PAYS) || later("buy pay place_order comprar pagar") {
            Some(Effect::Pays)
        } else if later(DELETES) && !words.has(CARTS) {
            Some(Effect::Deletes)
        } else {
            (words.starts_with(SENDS) || later("send enviar")).then_some(Effect::Sends)
        }
    }

    /// What a description, without its fillers, starts by saying that its tool does for good.
    pub fn announced_effect(&self) -> Option<Effect> {
        OPENINGS
            .iter()
            .find(|(_, verbs)| self.starts_with(verbs))
            .map(|(effect, _)| *effect)
            .filter(|&effect| effect != Effect::Deletes || !self.has(CARTS))
    }

    /// The name for a tool that these words describe, if they are in the Latin alphabet.
    pub fn tool_name(&self) -> Option<String> {
        let usable = self.0.iter().filter(|word| word.is_ascii()).take(5);
        let mut name = usable.cloned().collect::<Vec<_>>().join("_");
        while name.len() > crate::rules::NAME_BUDGET {
            name.truncate(name.rfind('_').unwrap_or(crate::rules::NAME_BUDGET));
        }
        (!name.is_empty()).then_some(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_every_naming_style() {
        assert_eq!(Words::of("buscarChá_verde-2 HTTP.get").0, ["buscar", "cha", "verde", "2", "http", "get"]);
    }

    #[test]
    fn tells_verbs_from_nouns() {
        let effect = |name| Words::of(name).effect();
        for name in
            ["place_order", "Place the order", "checkout", "finalizarCompra", "search_and_buy", "Pagar"]
        {
            assert_eq!(effect(name), Some(Effect::Pays), "{name}");
        }
        for name in ["account.delete", "excluir_conta", "cancelOrder"] {
            assert_eq!(effect(name), Some(Effect::Deletes), "{name}");
        }
        assert_eq!(effect("book_table"), Some(Effect::Sends));
        for name in [
            "book_details",
            "add_book",
            "open_checkout",
            "get_purchase",
            "delete_from_cart",
            "apagar_luz",
            "注文する",
        ] {
            assert_eq!(effect(name), None, "{name}");
        }
    }
}
