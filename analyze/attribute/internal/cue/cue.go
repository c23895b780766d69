// Package cue knows the function words that change what a sentence claims, in
// the languages that assistants write most. It knows no domain's words.
package cue

import (
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// Set is a set of the jobs that words do.
type Set uint32

// The jobs.
const (
	Negation     Set = 1 << iota
	Denial           // it negates what stands before it
	Bound            // the figure right after it is a limit or a starting point
	Comparison       // what follows is a yardstick
	Proposal         // it is offered, wished or supposed
	Plan             // the speaker is about to do it
	Total            // the figure may be a sum, or a field of that name
	Elsewhere        // the sentence turns to something it does not name
	Change           // something is being set to a value
	Target           // what follows is the value that it is set to
	Fresh            // what follows is not yet so
	Margin           // the number before it is a difference
	Partitive        // the number before it counts a part of what follows
	Ordinal          // it picks one of several
	Idiom            // two words that hold a cue and are none
	Aggregate        // the figure is picked from those of several things
	Computed         // the figure is worked out from those of several things
	Relative         // it starts a comparison after a Margin, and otherwise a plain clause
	Definite         // what follows is known already
	Cause            // what follows explains the subject, and may be about something else
	Referral         // the reader is to try later or elsewhere
	Failure          // a lookup did not work
	Conjunction      // a new clause may start
	Contrast         // the new clause may have another subject
	Pronoun          // the subject is that of the sentence before
	Respectively     // lists pair up in order
	Filler           // too common to name anything
	Abbreviation     // its dot ends no sentence
)

// Words in a list are separated by spaces. An underscore joins the words of a phrase.
var lists = map[Set]string{
	Negation: `not no never neither nor without cannot n't isn't aren't wasn't weren't doesn't don't didn't hasn't haven't won't can't
		nicht kein keine keinen ohne pas sans aucun aucune ni sin nunca não sem non senza niet geen nie не нет без
		lacks lacking hardly barely scarcely far_from yet_to kaum inte ikke ingen không chưa bukan tidak belum není nejsou nincs nem δεν όχι ні ليس ليست لا לא אין
		不 没 并非 未 ない ません なく 아니 않 ไม่`,
	Denial: `değil değildir yok नहीं نیست`,
	Bound:  `above below under beneath beyond after before since unter oberhalb sous après avant debajo_de encima_de después_de antes_de выше ниже после 低于 高于 超过`,
	Comparison: `than vs versus compared comparison unlike instead rather against behind ahead_of beats trails saves exceeds like
		except excluding besides apart_from aside_from außer sauf excepto кроме 除了
		als statt anstatt gegenüber vergleich verglichen contrairement comparé par_rapport plutôt au_lieu frente_a comparado diferencia
		en_vez rispetto invece dan чем отличие вместо 比 相较 而不是 より 보다`,
	Proposal: `can could would should might shall if unless whether want wish prefer suggest recommend propose suppose let's so try consider
		until once hope aim assuming provided must needs_to need_to has_to
		kann können könnte könnten soll sollen würde wenn falls möchten peux peut pouvez pourrais pourrait si voulez souhaitez
		puedo puede podría quieres quiere desea posso pode poderia potrei vuoi kunnen zou могу можно если бы
		可以 如果 建议 是否 要不要 できます なら ましょう`,
	Plan:  `i'll i_will we'll we_will let_me going_to about_to ich_werde je_vais voy_a vou 我将 我会`,
	Total: `total totals subtotal gesamt summe totale итого 总计`,
	Elsewhere: `other others another latter former elsewhere second_one rival counterpart competitor rest previous previously formerly normally usually typically
		andere anderen anderer zweite autre autres deuxième otro otra otros outro outra altro altra
		другой другом второй 另 其他 后者 前者 之前 もう一 他の 다른`,
	Change: `change changing update updating switch switching move moving set setting upgrade upgrading downgrade exchange swap replace
		transfer copy send ship redirect reschedule rename migrate roll revert restore raise lower bump
		ändern wechseln setzen verschieben changer modifier passer cambiar actualizar mover alterar mudar cambiare изменить`,
	Target: `to into with for auf zu nach à vers par a por para на`,
	Fresh: `new proposed requested desired target replacement suggested recommended alternative alternatives next_step
		neu neue neuer neuen nouveau nouvelle nuevo nueva novo nova nuovo nuova nieuwe новый новая 新的 改为 改成 更改为 换成 変更`,
	Margin: `than more less fewer higher lower extra same als mehr weniger plus moins más menos mais più meno больше меньше
		mieux meilleur pire aussi autant même mejor peor mayor menor igual mismo melhor pior maior`,
	Partitive: `of_the of_these of_those of_your von_den von_diesen de_los de_las из`,
	Ordinal:   `last next prior earlier later older newer first second third letzte nächste dernier suivant último siguiente`,
	Idiom:     `can_see can_confirm can_tell not_only no_problem no_worries looks_like seems_like there_is there_are there_was there_were 比较`,
	Aggregate: `overall across range ranges ranging highest lowest min max minimum maximum best worst between zwischen entre tra между`,
	Computed: `combined together altogether average mean median difference gap sum additional net savings
		zusammen insgesamt durchschnitt unterschied ensemble moyenne écart juntos promedio média diferença differenza вместе разница среднем
		合计 总共 一共 平均 差 合計`,
	Relative: `as que che`,
	Definite: `the your those der die den dem des du les aux`,
	Cause: `because due_to owing_to caused_by blocked_by depends_on waiting_for waiting_on
		weil wegen parce à_cause porque debido perché omdat потому из-за 因为 由于`,
	Referral: `again later check_back contact call phone support is_down outage
		später erneut réessayer plus_tard más_tarde позже 稍后 联系`,
	Failure: `fail fails failed failing failure error errors errored unable unavailable couldn't could_not can't cannot wasn't_able not_able
		timeout timed_out denied refused rejected unreachable sorry apologize apologies unfortunately no_data no_result not_found not_exist
		didn't did_not unknown missing invalid problem issue trouble still_waiting rate_limit estimate guess typically usually probably normally
		offline unresponsive no_reading no_response no_reply no_answer no_information not_available not_responding retry http throttled
		fehler fehlgeschlagen leider konnte erreur échec échoué impossible désolé indisponible falló fallo pude siento erro falhou consegui
		errore fallito fout mislukt ошибка удалось недоступен 失败 错误 无法 抱歉 未能 超时 不可用 失敗 エラー できません 실패 오류`,
	Conjunction: `and but while whereas whilst although though or und aber während wohingegen oder et mais tandis alors ou y pero mientras
		e mas enquanto ma mentre maar terwijl и а но 而 但 和`,
	Contrast: `but while whereas whilst aber während wohingegen mais tandis pero mientras mas enquanto mentre maar terwijl а но 而 但`,
	Pronoun: `it its it's they their he his she her there this that es er sie dort sein seine il elle son sa ses su sus allí ele ela lì
		он она оно там его 它 其 该 那里 当地 そこ それ その`,
	Respectively: `respectively in_that_order bzw beziehungsweise jeweils respectivement respectivamente rispettivamente respectievelijk
		соответственно 分别 依次 それぞれ 각각`,
	Filler: `the and for with from that this these those are was were has have had will what which who how when where why about into
		all any per you your our its not but can get set use new now out of in on at to is it an as by or be do we me my so up no
		true false null none nil yes http https www com org der die das und les des une los las del una`,
	Abbreviation: `mr mrs ms dr st mt no vs approx ca inc ltd co corp jr sr nr bzw prof ave`,
}

const longestCue = 4 // in tokens

// jobs holds each cue by its key, and each start of a longer cue with whatever jobs it has alone.
var jobs = func() *lex.Table[Set] {
	table := map[uint64]Set{}
	for job, list := range lists {
		for phrase := range strings.FieldsSeq(list) {
			tokens := lex.Append(nil, phrase)
			for n := range tokens {
				table[lex.PhraseKey(tokens[:n+1])] |= 0
			}
			table[lex.PhraseKey(tokens)] |= job
		}
	}
	return lex.NewTable(table)
}()

// Of is the jobs of one word.
func Of(word *lex.Token) Set { return jobs.Get(word.Key) }

// At is the jobs of the longest cue that tokens start with.
func At(tokens []lex.Token) (found Set) {
	var key uint64
	for i := range tokens[:min(len(tokens), longestCue)] {
		key = lex.Join(key, tokens[i].Key)
		job, known := jobs.Find(key)
		if !known {
			break
		}
		if job != 0 {
			found = job
		}
	}
	return found
}

// In is the jobs of all the cues among tokens.
func In(tokens []lex.Token) (found Set) {
	for i := range tokens {
		found |= At(tokens[i:])
	}
	return found
}

// Ending is the jobs of the cues that tokens end with.
func Ending(tokens []lex.Token) (found Set) {
	for i := max(0, len(tokens)-longestCue); i < len(tokens); i++ {
		found |= jobs.Get(lex.PhraseKey(tokens[i:]))
	}
	return found
}

// Has reports whether the set has any of the jobs.
func (s Set) Has(jobs Set) bool { return s&jobs != 0 }
