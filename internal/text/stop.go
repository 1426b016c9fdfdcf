package text

// IsStop reports whether a folded word is an English function word, which
// says nothing of a text's subject. Negations are among them; words of place
// such as "back" and "down", which name parts and states of the body, are not.
func IsStop(word string) bool { return stopWords[word] }

var stopWords = set(`
	a an the this that these those some any each every all both either neither such other another
	i me my mine myself we us our ours ourselves you your yours yourself he him his himself
	she her hers herself it its itself they them their theirs themselves
	who whom whose which what when where why how
	am is are was were be been being have has had having do does did doing
	can could may might must shall should will would cannot
	i'm i've i'd i'll im ive it's that's there's what's he's she's we're we've you're you've they're they've
	isn't aren't wasn't weren't haven't hasn't hadn't don't doesn't didn't can't couldn't won't wouldn't shouldn't
	isnt arent wasnt havent hasnt dont doesnt didnt cant couldnt wont wouldnt
	and or but nor so yet if then than because as while although though whether
	of in on at to for from by with about into onto through during before after since until between
	no not there here very too also just only even ever again
`)
