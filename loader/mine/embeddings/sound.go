package embeddings

import (
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// syllableStarts are the first characters of each pinyin syllable, tones aside,
// in Unicode's collation for Chinese.
const syllableStarts = "阿哎安肮凹八挀扳邦勹陂奔伻屄边灬憋汃冫癶峬嚓偲参仓撡冊嵾曽叉芆辿伥抄车抻阷吃充抽出欻揣巛刅吹旾逴呲匆凑粗" +
	"汆崔邨搓咑呆丹当刀嘚扥灯氐甸刁爹丁丟东吺厾耑襨吨多妸诶奀鞥儿发帆匚飞分丰覅仏紑伕旮侅甘冈皋戈给根刯工勾估" +
	"瓜乖关光归丨呙哈咍佄夯茠诃黒拫亨噷叿齁乯花怀犿巟灰昏吙丌加戋江艽阶巾坕冂丩凥姢噘军咔开刊忼尻匼肎劥空抠扝" +
	"夸蒯宽匡亏坤扩垃来兰啷捞肋勒崚刕俩奁良撩列拎刢溜囖龙瞜噜娈抡罗呣妈埋嫚牤猫么呅门甿咪宀喵乜民名谬摸哞毪嗯" +
	"拏腉囡囔孬疒娞恁能妮拈嬢鸟捏囜宁妞农羺奴奻黁郍喔筽妑拍眅乓抛呸喷匉丕囨剽氕姘乒钋剖仆七掐千呛悄癿亲靑芎丘" +
	"区峑缺夋呥穣娆惹人扔日茸厹邚挼堧婑瞤捼仨毢三桒掻閪森僧杀筛山伤弰奢申升尸収书刷衰闩双谁吮说厶忪捜苏狻夊孙" +
	"唆他囼坍汤夲忑熥剔天旫帖厅囲偷凸湍推吞乇穵歪弯尣危昷翁挝乌夕虲仚乡灱些心星凶休吁吅削坃丫恹央幺倻一囙应哟" +
	"佣优扜囦曰晕帀災兂匨傮则贼怎増扎捚沾张佋蜇贞争之中州朱抓拽专妆隹宒卓乲宗邹租钻厜尊昨"

// soundAlike reports whether two characters are typed as the same syllable.
func soundAlike(a, b string) bool { return syllables()[a] != 0 && syllables()[a] == syllables()[b] }

// syllables numbers, from one, the usual reading of each character in Unicode's main Han block.
var syllables = sync.OnceValue(func() map[string]int {
	var characters []string
	for r := '\u4e00'; r <= '\u9fa5'; r++ {
		characters = append(characters, string(r))
	}
	collate.New(language.Chinese).SortStrings(characters)
	numbers, syllable := make(map[string]int, len(characters)), 0
	for _, character := range characters {
		if strings.Contains(syllableStarts, character) {
			syllable++
		}
		numbers[character] = syllable
	}
	return numbers
})
