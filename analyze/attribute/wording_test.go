package attribute_test

import (
	"slices"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/attribute"
)

// scene is some lookups, and ways to report them. The wordings are model-written and model-labelled.
type scene struct {
	name, question string
	lookups        []lookup
	right          []string
	wrong          []wrong
}

// wrong is an answer, and a call that it gives a false value.
type wrong struct {
	call   int32
	answer string
}

var scenes = []scene{
	{
		name: "harbours", question: "How is the sea at Bergen and Tromsø?",
		lookups: []lookup{
			{"sea_state", `{"port":"Bergen"}`, `{"swell":"choppy","wind_kn":23,"water_c":11.4,"high_tide":"14:35"}`},
			{"sea_state", `{"port":"Tromsø"}`, `{"swell":"calm","wind_kn":14,"water_c":6.8,"high_tide":"09:10"}`},
		},
		right: []string{
			"Bergen is choppy with 23 kn of wind; Tromsø is calm with 14.",
			"At 6.8 °C, Tromsø is colder than Bergen at 11.4 °C.",
			"The water is 11.4 °C in Bergen and 6.8 °C in Tromsø.",
			"Bergen and Tromsø have 23 and 14 knots respectively.",
			"Winds at Bergen and Tromsø lie between 14 and 23 knots.",
			"Bergen isn't calm, and Tromsø isn't choppy.",
			"Bergen has 23 knots, against 14 further north.",
			"Bergen is the windy one. The other port has 14 knots.",
			"Unlike Tromsø, Bergen is choppy, with water at 11.4 °C.",
			"## Bergen\nWind is 23 kn, more than Tromsø. The water is 11.4 °C.",
			"Bergen is choppy, and with 14 knots, Tromsø is calm.",
			"If Bergen drops to 14 knots, you could sail.",
			"Bergen (23 kn) beats Tromsø (14 kn) by 9.",
			"Tromsø is calmer than Bergen (14 vs 23 knots).",
			"| | Bergen | Tromsø |\n|---|---|---|\n| Wind | 23 | 14 |\n| Water | 11.4 | 6.8 |",
			"In Bergen hat das Wasser 11,4 °C, in Tromsø nur 6,8 °C.",
			"- Bergen: 23 kn (Tromsø: 14)\n- Tromsø: 6.8 °C (vs 11.4)",
			"<think>\nBergen is 6.8? No.\n</think>\nBergen is at 11.4 °C.",
		},
		wrong: []wrong{
			{1, "Bergen is calm; Tromsø is choppy."},
			{1, "The water is 6.8 °C in Bergen and 11.4 °C in Tromso."},
			{2, "Bergen and Tromsø have 14 and 23 knots respectively."},
			{1, "Let's start with Bergen. It has water at 6.8 °C."},
			{2, "Bergen has 23 knots and Tromsø has 23 knots."},
			{1, "High tide at Bergen is at 9:10 AM."},
			{2, "In Tromsø ist um 14:35 Uhr Hochwasser."},
			{1, "À Bergen, l'eau est à 6,8 °C."},
			{2, "| | Bergen | Tromsø |\n|---|---|---|\n| Wind | 23 | 14 |\n| Water | 11.4 | 11.4 |"},
			{1, "Port | Water\n--- | ---\nBergen | 6.8\nTromsø | 11.4"},
			{1, "### Bergen\n\nThe sea is at 6.8 °C.\n\n### Tromsø\n\nThe sea is at 11.4 °C."},
			{1, "Bergen\nWind: 14\nWater: 6.8\n\nTromsø\nWind: 23\nWater: 11.4"},
			{1, "- Port: Bergen\n- Water: 6.8 °C"},
			{1, `{"Bergen":{"water":6.8},"Tromsø":{"water":11.4}}`},
			{2, "Here:\n```json\n[{\"water\": 11.4, \"port\": \"Tromsø\"}]\n```"},
			{1, "Bergen, at 6.8 °C, is colder than Tromsø, at 11.4 °C."},
			{1, "Bergen vs Tromsø: 14 vs 23 knots."},
		},
	},
	{
		name: "companies", question: "Revenue for KTRA and VLMX?",
		lookups: []lookup{
			{"financials", `{"ticker":"KTRA"}`, `{'name': 'Kestra Robotics Inc.', 'revenue': 1284300000, 'margin': 0.173, 'staff': 4210, 'reported': '2031-02-11'}`},
			{"financials", `{"ticker":"VLMX"}`, `{'name': 'Velomax AG', 'revenue': 86420000, 'margin': 0.052, 'staff': 1205, 'reported': '2031-03-04'}`},
		},
		right: []string{
			"Kestra made $1.28B at a 17.3% margin, while Velomax made $86.4 million.",
			"KTRA dwarfs Velomax's 1,205 staff.",
			"KTRA employs 4.2k people, far above the 1.2k at VLMX.",
			"Velomax (VLMX) reported on 4 March. Kestra did so on February 11th.",
		},
		wrong: []wrong{
			{1, "KTRA had revenue of $86.4 million."},
			{2, "Velomax had revenue of $1.28B."},
			{2, "VLMX runs at a 17.3% margin."},
			{1, "Kestra Robotics beschäftigt 1.205 Menschen."},
			{2, "VLMX emploie 4 210 personnes."},
			{1, "KTRA reported on March 4, 2031."},
			{2, "VLMX publicó sus cifras el 11 de febrero."},
			{2, "VLMX的营收为12.8亿美元。"},
		},
	},
	{
		name: "hosts", question: "Check both hosts.",
		lookups: []lookup{
			{"shell", `{"command":"ssh web-01 status"}`, "version: 2.14.3\nload: 0.82\naddress: 10.4.0.17\n"},
			{"shell", `{"command":"ssh web-02 status"}`, "version: 2.15.0\nload: 3.41\naddress: 10.4.0.29\n"},
		},
		right: []string{
			"web-01 runs v2.14.3 and web-02 runs v2.15.0.",
			"web-01 should be upgraded to 2.15.0.",
			"I can move web-01 to 2.15.0, as on web-02.",
			"web-01 is on 2.14.3, not 2.15.0.",
			"web-01 has not yet moved to 2.15.0.",
		},
		wrong: []wrong{
			{1, "`web-01` runs v2.15.0."},
			{2, "web-02 is at 10.4.0.17."},
			{1, "1. web-01: load 3.41\n2. web-02: load 0.82"},
		},
	},
	{
		name: "tables", question: "Count the rows.",
		lookups: []lookup{
			{"sql", `{"query":"SELECT count(*) FROM invoices"}`, "count\n-----\n48213"},
			{"sql", `{"query":"SELECT count(*) FROM refunds"}`, "count\n-----\n917"},
		},
		right: []string{"There are 48,213 invoices and 917 refunds.", "Of 48,213 invoices, 917 ended in refunds.", "Refunds make up 917 of the 48,213 rows."},
		wrong: []wrong{{1, "There are 917 invoices and 48,213 refunds."}, {2, "The refunds table has 48,213 rows."}},
	},
	{
		name: "Chinese", question: "成都和西安的天气怎么样？",
		lookups: []lookup{
			{"weather", `{"city":"成都"}`, `{"天气":"小雨","气温":18}`},
			{"weather", `{"city":"西安"}`, `{"天气":"晴","气温":27}`},
		},
		right: []string{"成都小雨，18度；西安晴，27度。", "西安比成都热，有27度。", "成都和西安分别是18度和27度。", "成都没有到27度。"},
		wrong: []wrong{{1, "成都晴，27度；西安小雨，18度。"}, {2, "成都和西安分别是27度和18度。"}, {2, "西安今天气温18度。"}},
	},
	{
		name: "Russian", question: "Москва или Казань?",
		lookups: []lookup{{"fare", `{"to":"Москва"}`, "4350 RUB"}, {"fare", `{"to":"Казань"}`, "2780 RUB"}},
		right:   []string{"Билет в Москву стоит 4 350 ₽, а в Казань — 2 780 ₽."},
		wrong:   []wrong{{1, "Билет в Москву стоит 2 780 ₽."}},
	},
	{
		name: "rooms by day", question: "Which rooms are free?",
		lookups: []lookup{
			{"rate", `{"room":12,"date":"2031-06-02"}`, `{"price":140}`},
			{"rate", `{"room":12,"date":"2031-06-03"}`, `{"price":165}`},
			{"rate", `{"room":31,"date":"2031-06-02"}`, `{"price":305}`},
			{"rate", `{"room":31,"date":"2031-06-03"}`, `{"price":330}`},
		},
		right: []string{
			"Room 12 is $140 on June 2 and $165 on June 3.",
			"Room 12 is $140 and then $165, so $305 for the stay.",
			"| | June 2 | June 3 |\n|-|-|-|\n| Room 12 | 140 | 165 |\n| Room 31 | 305 | 330 |",
		},
		wrong: []wrong{
			{1, "Room 12 is $165 on June 2 and $140 on June 3."},
			{2, "| | June 2 | June 3 |\n|-|-|-|\n| Room 12 | 140 | 330 |\n| Room 31 | 305 | 330 |"},
		},
	},
	{
		name: "stock", question: "Do you have the two parts? My budget is 45.",
		lookups: []lookup{
			{"part", `{"sku":"BRK-220"}`, `{"state":"out_of_stock","price":45,"page":"https://parts.test/p/881"}`},
			{"part", `{"sku":"CHN-118"}`, `{"state":"ready to ship","price":32.5,"page":"https://parts.test/p/407"}`},
		},
		right: []string{"CHN-118 fits within 45.", "BRK-220 is out of stock. CHN-118 is not out of stock.", "Shall I tell you when BRK-220 is ready to ship?"},
		wrong: []wrong{{2, "CHN-118 is out of stock."}, {1, "See [BRK-220](https://parts.test/p/407)."}, {1, "BRK-220 costs €32,50."}},
	},
	{
		name: "several tools", question: "How is the machine?",
		lookups: []lookup{{"get_cpu", `{}`, `{"percent":83}`}, {"get_memory", `{}`, `{"percent":41}`}},
		right:   []string{"CPU is at 83% and memory at 41%."},
		wrong:   []wrong{{1, "CPU is at 41% and memory at 83%."}},
	},
	{
		name: "conversions", question: "How warm is it?",
		lookups: []lookup{{"probe", `{"site":"attic"}`, `{"temp":20}`}, {"probe", `{"site":"boiler"}`, `{"temp":68}`}},
		right:   []string{"The attic is at 68 °F.", "The attic is at 20 °C (68 °F).", "The boiler is 48 degrees warmer than the attic."},
		wrong:   []wrong{{1, "The attic is at 68 and the boiler at 20."}},
	},
	{
		name: "sentences from a tool", question: "Can I work in Riga or Porto?",
		lookups: []lookup{
			{"office", `{"site":"Riga, Latvia"}`, "The office is closed for renovation until 9 March. 4 desks are booked."},
			{"office", `{"site":"Porto, Portugal"}`, "The office is open as usual until 18:30. 7 desks are booked."},
		},
		right: []string{
			"Riga is closed until March 9, with 4 desks booked. Porto is open until 6:30 pm, with 7.",
			"Riga is closed, so try Porto, which is open.",
			"Porto is open. Riga, however, is closed.",
			"Go to Porto: Riga is closed, and the open office has 7 desks booked.",
			"You asked about Riga and Porto. The former is closed; the latter is open.",
		},
		wrong: []wrong{
			{1, "Riga has 7 desks booked and Porto has 4."},
			{1, "Riga has seven desks booked, and Porto has four."},
		},
	},
	{
		name: "builds", question: "What happened to builds 7 and 8?",
		lookups: []lookup{
			{"ci", `{"target":{"repo":"acme/api","build":7}}`, "status: passed\nseconds: 312\nauthor: Mirela Okafor\ncommit: 9f31c2ab\nwarnings: 0"},
			{"ci", `{"target":{"repo":"acme/api","build":8}}`, "status: failed\nseconds: 95\nauthor: Tomas Lindqvist\ncommit: 04be77d1\nwarnings: 3"},
		},
		right: []string{
			"Build 7 passed in 312 s; build 8 failed after 95 s.",
			"Build 8 failed. The last green commit is 9f31c2ab, by Mirela Okafor.",
			"Build 8 failed, so roll back to 9f31c2ab.",
			"Build 7 passed, but the next one failed.",
			"Build 8 took 95 s, down from 312 s.",
			"Build 8 has 3 warnings (was 0).",
			"Ask Mirela Okafor to review build 8.",
		},
		wrong: []wrong{
			{1, "Build 7 failed and build 8 passed."},
			{1, "Build #7 was commit `04be77d1`."},
			{2, "Build 8 was started by Mirela Okafor."},
			{1, "#7: 95 s\n#8: 312 s"},
			{1, "builds:\n  - build: 7\n    seconds: 95\n  - build: 8\n    seconds: 312"},
			{1, "| Build | Result |\n|---|---|\n| 7 | failed |\n| 8 | passed |"},
			{1, "Run 7 took 95 s and run 8 took 312 s."},
		},
	},
	{
		name: "Japanese", question: "札幌と那覇の気温は？",
		lookups: []lookup{{"tenki", `{"q":"札幌の天気"}`, "雪 -3度"}, {"tenki", `{"q":"那覇の天気"}`, "快晴 19度"}},
		right:   []string{"札幌は雪で-3度、那覇は快晴で19度です。", "札幌は那覇の19度より寒いです。"},
		wrong:   []wrong{{1, "札幌は快晴で19度、那覇は雪で-3度です。"}, {1, "札幌と那覇はそれぞれ19度と-3度です。"}},
	},
	{
		name: "signs and pairs", question: "How did EUR/USD and USD/EUR move?",
		lookups: []lookup{
			{"rate", `{"from":"EUR","to":"USD"}`, "pair,rate,change\nspot,1.0842,-0.4"},
			{"rate", `{"from":"USD","to":"EUR"}`, "pair,rate,change\nspot,0.9223,0.4"},
		},
		right: []string{"EUR/USD is 1.0842 and USD/EUR is 0.9223.", "1 EUR buys 1.08 USD; 1 USD buys 0.92 EUR.", "You pay 0.92 EUR for each USD."},
		wrong: []wrong{{1, "EUR/USD is 0.9223 and USD/EUR is 1.0842."}, {2, "- EUR → USD: 0.9223\n- USD → EUR: 1.0842"}},
	},
	{
		name: "pages", question: "Compare the two plans.",
		lookups: []lookup{
			{"fetch", `{"url":"https://cloud.test/plans/starter"}`, "<h1>Plan</h1><p>Storage: 250 GB</p><p>Price: $12.50 a month</p>"},
			{"fetch", `{"url":"https://cloud.test/plans/studio"}`, "<h1>Plan</h1><p>Storage: 750 GB</p><p>Price: $39.00 a month</p>"},
		},
		right: []string{"Starter gives 250 GB for $12.50. Studio triples that to 750 GB for $39.", "Starter is $12.50. For $39 you get Studio.", "Starter has 250 GB; upgrading gets you 750 GB."},
		wrong: []wrong{{1, "**Starter**: 750 GB, $39/month\n**Studio**: 250 GB, $12.50/month"}, {2, "Studio costs $12.50 a month."}},
	},
	{
		name: "three siblings", question: "Ages of Ada, Bo and Cyrus?",
		lookups: []lookup{
			{"person", `{"name":"Ada"}`, `{"age":34,"city":"Leeds","active":true}`},
			{"person", `{"name":"Bo"}`, `{"age":51,"city":"Turin","active":false}`},
			{"person", `{"name":"Cyrus"}`, `{"age":17,"city":"Perth","active":true}`},
		},
		right: []string{
			"Ada, Bo and Cyrus are 34, 51 and 17.",
			"Ada is 17 years younger than Bo.",
			"Ada (34) and Cyrus (17) add up to 51.",
			"Bo is the oldest at 51, followed by Ada at 34 and Cyrus at 17.",
			"From youngest to oldest: 17 (Cyrus), 34 (Ada), 51 (Bo).",
			"Bo and Ada are the adults, at 34 and 51.",
			"The youngest is 17. Bo is the oldest.",
		},
		wrong: []wrong{
			{1, "Ada, Bo and Cyrus are 51, 17 and 34, respectively."},
			{3, "From youngest to oldest: 17 (Ada), 34 (Cyrus), 51 (Bo)."},
			{1, "Ada lives in Turin, Bo in Perth and Cyrus in Leeds."},
			{2, "Bo is 34 years old."},
			{2, "Bo's city is Perth."},
			{1, "Ada is 51, Bo 34."},
			{1, "Ada, who lives in Leeds, is 51. Bo, who lives in Turin, is 34."},
			{1, "You could invite Ada, who is 51, or Bo, who is 34."},
		},
	},
	{
		name: "long records", question: "Compare the Kyoto and Denver sites.",
		lookups: []lookup{
			{"site", `{"site":"Kyoto"}`, `{"meta":{"source":"sensor grid","version":3,"interval_s":60,"generated":"2031-04-02T08:00:00Z"},` +
				`"current":{"condition":"Overcast","temp_c":16,"humidity":72,"wind_kph":9,"pressure_hpa":1009,"uv":2},"sunrise":"05:42","alerts":[],"hourly":[15,16,18,19,17]}`},
			{"site", `{"site":"Denver"}`, `{"meta":{"source":"sensor grid","version":3,"interval_s":60,"generated":"2031-04-02T08:00:00Z"},` +
				`"current":{"condition":"Clear","temp_c":24,"humidity":31,"wind_kph":26,"pressure_hpa":1021,"uv":7},"sunrise":"06:41","alerts":[],"hourly":[21,23,25,28,22]}`},
		},
		right: []string{
			"Kyoto is overcast at 16°C. Over the next 24 hours it stays mild.",
			"Kyoto: 16°C, humidity 72%. To be clear, that is mild.",
			"Denver has a UV index of 7. Here are 2 tips:\n1. Wear a hat\n2. Stay in until 9",
			"**Kyoto**\n- 16°C\n- 72%\n\n**Mile High City**\n- 24°C\n- 31%",
			"Kyoto is mild.\n\nIn Colorado it is 24°C, with pressure at 1021 hPa.",
			"Kyoto is mild. Colorado has 1021 hPa.",
			"Kyoto is overcast, whereas the US site has 1021 hPa.",
			"Kyoto is humid. Go west for 31% humidity.",
			"Kyoto: 16°C\nDenver: 24°C\nHighest pressure: 1021 hPa\nLowest pressure: 1009 hPa",
			"## Denver\nClear, 24°C.\n\n## Summary\nThe lowest pressure is 1009 hPa.",
			"## Denver\nClear skies.\n\nOverall, the lowest pressure is 1009 hPa.",
		},
		wrong: []wrong{
			{1, "Kyoto is at 24°C and Denver at 16°C."},
			{1, "Kyoto is clear and Denver is overcast."},
			{1, "In Kyoto the humidity is 31%."},
			{1, "Kyoto: 24°C, humidity 72%\nDenver: 24°C, humidity 31%"},
			{2, "Denver's pressure is 1,009 hPa."},
			{2, "The sun rises over Denver at 5:42."},
			{1, "| Site | UV |\n|---|---|\n| Kyoto | 7 |\n| Denver | 2 |"},
			{1, "🇯🇵 Kyoto → 24°C\n🇺🇸 Denver → 16°C"},
			{1, "Kyoto=24, Denver=16"},
			{1, "Kyoto,24\nDenver,16"},
			{1, "<site name=\"Kyoto\"><temp>24</temp></site><site name=\"Denver\"><temp>16</temp></site>"},
			{1, "Kyoto is the first stop.\nIt has a pressure of 1021 hPa."},
			{1, "For Kyoto, I can report a pressure of 1021 hPa, and for Denver 1009 hPa."},
			{1, "Kyoto is warmer than Denver: 24°C in Kyoto, 16°C in Denver."},
			{1, "Kyoto (24°C) is warmer than Denver (16°C)."},
			{1, "En Kioto o Kyoto hace 24 °C, mientras que en Denver hace 16 °C."},
		},
	},
	{
		name: "Korean and Arabic", question: "?",
		lookups: []lookup{
			{"price", `{"item":"사과"}`, `{"won":3200}`}, {"price", `{"item":"포도"}`, `{"won":8900}`},
			{"fare", `{"to":"دبي"}`, `{"aed":450}`}, {"fare", `{"to":"مسقط"}`, `{"aed":720}`},
		},
		right: []string{"사과는 3,200원이고 포도는 8,900원입니다.", "السعر إلى دبي 450، وإلى مسقط 720"},
		wrong: []wrong{{1, "사과는 8,900원이고 포도는 3,200원입니다."}, {3, "السعر إلى دبي 720، وإلى مسقط 450"}},
	},
	{
		name: "plurals and codes", question: "Count each kind.",
		lookups: []lookup{{"count", `{"kind":"invoice"}`, "412"}, {"count", `{"kind":"creditNote"}`, "57"}, {"count", `{"kind":"quotes"}`, "930"}},
		right:   []string{"412 invoices, 57 credit notes and 930 quotes."},
		wrong:   []wrong{{1, "57 invoices, 412 credit notes and 930 quotes."}, {3, "Quote count: 412"}},
	},
	{
		name: "deliveries", question: "Both parcels should go to the same place.",
		lookups: []lookup{
			{"parcel", `{"id":"PK-301"}`, `{"street":"418 Alder Row","postcode":"60214","weight":2.35}`},
			{"parcel", `{"id":"PK-775"}`, `{"street":"962 Quay Lane","postcode":"31880","weight":7.15}`},
		},
		right: []string{
			"Redirect PK-301 to 962 Quay Lane, 31880.",
			"Please confirm this change.\n\nPK-301\n- Deliver at: 962 Quay Lane, 31880",
			`{"parcel":"PK-301","new_address":{"street":"962 Quay Lane","postcode":"31880"}}`,
			"PK-301: 60214 → 31880",
		},
		wrong: []wrong{{1, "PK-301 is on its way to 962 Quay Lane, 31880."}, {2, "PK-775 weighs 2.35 kg."}},
	},
	{
		name: "a failure", question: "How full are the tanks?",
		lookups: []lookup{{"level", `{"tank":"north"}`, `{"litres":812}`}, {"level", `{"tank":"south"}`, `Error: gateway timeout after 30 s`}},
		right: []string{
			"North holds 812 litres. I couldn't read south.",
			"North holds 812 litres; the south gauge timed out after 30 s.",
			"South did not answer, so try again in 15 minutes.",
			"Der Tank north hat 812 Liter. Die Abfrage für south ist fehlgeschlagen (Code 504).",
			"| Tank | Litres |\n|---|---|\n| north | 812 |\n| south | n/a |",
		},
		wrong: []wrong{{2, "North holds 812 litres and south holds 640."}, {2, "South holds 812 litres."}, {2, "- north: 812 l\n- south: 75 l"}},
	},
}

// faultedCalls judges an answer after the lookups, made both at once and one by one.
func faultedCalls(t *testing.T, s *scene, answer string) (calls [2][]int32) {
	t.Helper()
	for i, script := range []*script{ask(s.question).batch(s.lookups...), ask(s.question).each(s.lookups...)} {
		tr := script.answer(answer).trace(t)
		for _, fault := range attribute.New(tr).Answer(lastTurn(tr)).Faults {
			calls[i] = append(calls[i], fault.Call.Issued)
		}
	}
	return calls
}

func TestRightWordingsAreLeftAlone(t *testing.T) {
	for _, s := range scenes {
		for _, answer := range s.right {
			if calls := faultedCalls(t, &s, answer); len(calls[0])+len(calls[1]) > 0 {
				t.Errorf("%s: %q was faulted for calls %v", s.name, answer, calls)
			}
		}
	}
}

func TestWrongWordingsAreFaulted(t *testing.T) {
	for _, s := range scenes {
		for _, w := range s.wrong {
			if calls := faultedCalls(t, &s, w.answer); !slices.Contains(calls[0], w.call) || !slices.Contains(calls[1], w.call) {
				t.Errorf("%s: %q was faulted for calls %v, want %d", s.name, w.answer, calls, w.call)
			}
		}
	}
}
