package annotate

import (
	"strings"

	"healthlex/internal/text"
)

// action is a set of a cue's effects on scopes.
type action uint64

const (
	negates       action = 1 << iota // the list that follows
	negatesNext                      // the next word only
	widens                           // makes the latter the former
	transparent                      // does not count as that next word
	absorbs                          // is itself what is negated: "no idea"
	suspends                         // is negated without its object, but a list may go on: "no change in size, or pain"
	alternative                      // "or"
	supposes                         // what follows is hypothetical
	namesOther                       // what follows is someone else's
	namesRelative                    // and so is what follows "he" or "she" from now on
	thirdPerson
	negatesBack
	supposesBack
	namesOtherBack
	endsClause // the backward effect needs the clause to end with the cue
	closesNegation
	yieldsToList // but not once that has become a list
	closesHypothesis
	closesOther
	closesBackwards
	narrow      // the backward effect stops at any function word: "diabetic and pain free"
	recovers    // it says that a finding is over, unless it is hedged
	excludes    // it says that a finding was ruled out; hedged, the finding is possible
	hedges      // "not", "partly": it undoes a cue that recovers or excludes
	auxiliary   // it may stand between the two: "not yet been fully"
	relapses    // "came back": it undoes a recovery before it
	affirms     // at the head of a list's item it ends a negation: "no odor and some cramping"
	affirmsBack // at the item's end it does too: "no fever, cough persists"
	past        // a negation that has it, or follows it, speaks of the past: "never", "had no"
	dates       // "until": what such a negation denied has since begun
	answersNo   // as the whole answer to a field of a form
	answersYes
	answersMaybe

	inert action = 0 // only hides the shorter cue that it starts with
)

func (a action) backwardFlags() contextFlags {
	return contextFlags(a/negatesBack) & (negated | hypothetical | otherPerson)
}

// The parts of cues. A bar parts the choices for one word.
const (
	be        = "is|are|was|were|been|be"
	beNot     = "isn't|aren't|wasn't|weren't"
	doNot     = "don't|doesn't|didn't|haven't|hasn't|hadn't"
	seen      = "seen|found|present|noted|identified|detected|observed|appreciated|visualized|demonstrated|evident|elicited|reported|palpable|shown"
	relatives = "mother|mom|mum|mommy|father|dad|parent|parents|sister|sisters|brother|brothers|sibling|siblings|son|sons|" +
		"daughter|daughters|husband|hubby|wife|spouse|partner|boyfriend|girlfriend|bf|gf|fiance|fiancee|aunt|uncle|cousin|" +
		"niece|nephew|grandmother|grandma|grandfather|grandpa|grandparents|grandson|granddaughter|friend|friends|" +
		"roommate|coworker|neighbor|neighbour|relative|relatives"
	possessive = "mother's|mom's|mum's|father's|dad's|sister's|brother's|son's|daughter's|husband's|wife's|partner's|friend's"
)

// cueLists are comma-separated phrases of folded words. The longest cue at a place wins.
var cueLists = []struct {
	action  action
	phrases string
}{
	{negates, `no, without, w o, deny|denies|denied|denying, negative|neg|ve for, devoid of, absence of, neither, nor,
		none of, zero, nil, rather than, instead of,
		failed|fails to show|reveal|demonstrate|find|detect, unremarkable for, no longer,
		no sign|signs|evidence|history|hx|complaint|complaints|symptoms|suggestion|indication|findings of|for,
		no evidence|findings to suggest, nothing to suggest, nothing suggestive of, low suspicion for|of,
		not|don't think|believe i|he|she|it|it's|i'm|this|there, not|don't think|believe that i|he|she|it|this|there,
		not|don't think|believe the|that patient, nor is|was|do|does|did|has|have i|he|she|there,
		没 有, 没, 无, 未, 否 认, 不 伴, 未 见, 排 除`},
	{negates | recovers, `free|clear|cured of, resolution of`},
	{negates | excludes, `ruled out for, ruled|rules out, ruled him|her|me out for, excludes`},
	{negatesNext, "not, never, non, " + beNot + ", " + doNot + ", 不"},
	{widens, `have|has|had|having|get|gotten|got|feel|felt|feeling|experience|experienced|experiencing|notice|noticed,
		show|shows|showed|shown|reveal|revealed|demonstrate|demonstrated|find|found|see|seen|detect|exhibit|develop|developed,
		report|reported|endorse|describe|note|noted|suggest|indicate|appreciate|take|taking|taken|use|using|cause,
		complain|complained|complaining of, suffer|suffered|suffering from, diagnosed|associated|consistent with,
		accompanied by, suggestive|indicative of, any, 是`},
	{transparent, `be|been|being|ever|yet|currently|recently|actually|even|seem|seems|appear|appears|to|on|in|overtly|acutely|particularly,
		problem|problems|issue|issues|trouble|difficulty|difficulties with`},
	{alternative, "or"},
	{absorbs, `idea|clue|doubt|matter|wonder|way|avail|luck|help|cure|relief|improvement|better|worse,
		difference|effect|response|reason|explanation|cause|causes|answer|answers|insurance|money|time|treatment|more|rid|less|control|recovery|end`},
	{suspends, `change|changes|increase|decrease|reduction|worsening|progression|growth`},
	{inert, `without difficulty|incident|complication|complications and,
		not only|just|sure|certain|necessarily, no one|body, gram negative, rh negative, triple negative, false negative,
		never mind, not|never without, not|doesn't|don't|didn't|cannot|can't deny,
		不 适, 不 良, 不 全, 不 足, 不 振, 不 好, 不 了, 不 能, 不 知, 不 舒 服, 不 停, 不 断, 不 过, 无 力, 无 法, 有 没 有, 有 无, 是 不 是`},
	{negatesBack, be + ` absent|denied|unlikely, not ` + seen + `, ` + beNot + ` ` + seen + `, not be|been ` + seen + `, no longer ` + seen},
	{negatesBack | endsClause, `absent|none|denied|unlikely`},
	{negatesBack | endsClause | recovers, `negative|neg|resolved|subsided|disappeared, cleared up`},
	{negatesBack | endsClause | recovers | narrow, `free`},
	{negatesBack | recovers, `has|have|had resolved|subsided|disappeared, is|are|was|were|now resolved|gone, went|gone away,
		completely|fully|totally resolved|gone, resolved|subsided spontaneously|completely|fully|yesterday|today|overnight`},
	{negatesBack | excludes, be + ` ruled out, ` + be + ` excluded`},
	{negatesBack | endsClause | excludes, `ruled out, excluded`},
	{hedges, `not|never|no|without|cannot|can't|couldn't|won't, ` + beNot + `, ` + doNot + `, to|should|must|until|once|hardly,
		partially|partly|partial|incompletely|incomplete|mostly|largely|almost|nearly|near|somewhat|half|barely`},
	{auxiliary, be + `, has|have|had|being|yet|ever|quite|still|complete|full|total|significant|any|pain|symptom`},
	{relapses, `came|come|comes|is|it's|are back, returned|recurred|returns|recurs`},
	{affirms, `some|a|an|mild|slight|moderate|severe|occasional|intermittent|persistent|ongoing|constant|lots|plenty|minimal|trace,
		has|having|feels|feeling|does|developed|continues|continued|started|takes|taking|notes`},
	{affirmsBack | closesBackwards, `persists|persist|persisted|persisting|continues|remains|improving|improved|worsened|unchanged,
		is|are|getting worse|better|improving|worsening|unchanged|ongoing, still present|there`},
	{past, `never|didn't|hadn't|wasn't|weren't|had|did|was|were`},
	{dates, `until|untill|till|til`},
	{answersNo, `no|n|none|nil|never|nope|denies|denied|negative|neg|absent|false, not present|reported, none reported|noted|known, no history, 无|否`},
	{answersYes, `yes|y|yeah|positive|pos|present|true|reports|endorses|admits, 有`},
	{answersMaybe, `maybe|possible|possibly|probable|suspected|unknown|unsure|uncertain, not sure`},
	{supposes, `if, unless, whether, in case, should there|he|she|you, return|watch|look|monitor|evaluate|evaluation|screen|screening|check|checked for,
		risk|risks|chance|chances|possibility|fear|suspicion of|for, worried|scared|afraid|concerned|terrified|wondering,
		concern|concerning|suspicious for, possible|possibly|probable|probably|maybe|perhaps|suspect|suspected|questionable|potential,
		may|might|could be|have|represent|get|cause, could|can it|this|that be, could|can|do|will i have|get, is this, rule out, r o,
		prevent|preventing|avoid, as needed for, 如 果, 是 否, 会 不 会, 可 能, 怀 疑, 担 心, 预 防`},
	{supposes, `not|cannot|can't|couldn't|doesn't|don't|didn't|to rule|exclude, not|cannot|can't|couldn't|doesn't|don't|didn't|to rule out,
		not|cannot|can't completely|entirely|fully|definitely|definitively exclude`},
	{supposesBack, `is|was|remains suspected|possible`},
	{namesOther | namesRelative, `my|our ` + relatives + `|` + possessive + `|baby|child|kid|toddler|children|kids,
		my|our little|older|younger|elder|best|late|elderly|baby|teenage ` + relatives + `|boy|girl,
		old son|daughter|mother|father|baby|child|toddler, 我 妈|爸|儿|女|老|爷|奶`},
	{namesOther, relatives + `|` + possessive + `, family history|hx|member|members, fh|fhx, maternal|paternal`},
	{thirdPerson, `his|her|him|their`},
	{thirdPerson | closesNegation, `he|she|he's|she's|they`},
	{namesOtherBack, `runs|run in my|the|our|his|her family, in my|his|her|the ` + relatives + `|family`},
	{closesNegation | closesOther, `i|i'm|im|i've|ive|i'd|we|patient|pt`},
	{closesNegation | closesHypothesis | closesOther, `and i|i'm|im|i've|ive`},
	{closesOther, `me|myself, 我`},
	{closesNegation | closesHypothesis | closesBackwards, `but|however|although|though|except|whereas|nevertheless|because|despite,
		apart|aside from, other than, 但, 只, 却`},
	{closesNegation | closesBackwards, `which|who|since|when|while|why|until|so|then|just|only|still|now|positive|secondary,
		due to, and is|was|has|had|have|am|there|it|the, presents|presented|complains|reports|admits|endorses, cause|source|etiology of|for`},
	{closesNegation, `it|it's|there|what|how|if|this|these|after|before`},
	{closesNegation | closesHypothesis, `my`},
	{closesNegation | yieldsToList, `with|for|from|about|during, to the`},
}

// cueWord numbers the words of all cues from one.
type cueWord uint16

// cue is a node in the trie of cues.
type cue struct {
	action   action
	complete bool
	next     map[cueWord]*cue
}

type cueTrie struct {
	words map[string]cueWord
	first []cue // by first word
}

var cues = func() cueTrie {
	t := cueTrie{words: map[string]cueWord{}}
	root := &cue{}
	for _, list := range cueLists {
		for phrase := range strings.SplitSeq(list.phrases, ",") {
			t.insert(root, strings.Fields(phrase), list.action)
		}
	}
	t.first = make([]cue, len(t.words)+1)
	for word, c := range root.next {
		t.first[word] = *c
	}
	return t
}()

func (t *cueTrie) insert(at *cue, words []string, a action) {
	if len(words) == 0 {
		at.action, at.complete = at.action|a, true
		return
	}
	if at.next == nil {
		at.next = map[cueWord]*cue{}
	}
	for choice := range strings.SplitSeq(words[0], "|") {
		if t.words[choice] == 0 {
			t.words[choice] = cueWord(len(t.words) + 1)
		}
		number := t.words[choice]
		if stem, ok := strings.CutSuffix(choice, "n't"); ok {
			t.words[stem+"nt"] = number
		}
		if at.next[number] == nil {
			at.next[number] = &cue{}
		}
		t.insert(at.next[number], words[1:], a)
	}
}

// actionOf is that of the cue which is this word alone.
func (t *cueTrie) actionOf(word cueWord) action { return t.first[word].action }

// acts reports whether token i, taken alone, has any of some actions.
func (r *reader) acts(i int, a action) bool {
	return i >= 0 && i < len(r.tokens) && cues.actionOf(r.tokens[i].cue)&a != 0
}

// longest returns the longest cue that starts at token i and its length. A word
// that starts none is a cue of one token that does nothing.
func (t *cueTrie) longest(r *reader, i int) (*cue, int) {
	best, length := &t.first[r.tokens[i].cue], 1
	for at, j := best, i+1; at.next != nil && j < len(r.tokens) && r.tokens[j].cue != 0 && r.tokens[j].Gap&^(softGaps|text.Slash) == 0; j++ {
		if at = at.next[r.tokens[j].cue]; at == nil {
			break
		}
		if at.complete {
			best, length = at, j-i+1
		}
	}
	return best, length
}
