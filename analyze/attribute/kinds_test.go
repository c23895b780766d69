package attribute_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/attribute"
)

// Each is a kind of false alarm or of miss, written as a row's example is. All are model-written and model-labelled.
func TestKindsOfFalseAlarmAndMiss(t *testing.T) {
	const (
		inns = `inns {"city":"Bath"} => ["Bath Royal","Quiet Corner"]
inns {"city":"York"} => ["Good Night","York Royal","Minster View"]
then
rates {"inns":["Bath Royal","Quiet Corner"]} => {"Bath Royal":"Price range: 80.5 - 150.5","Quiet Corner":"Price range: 62.5 - 99.5"}
rates {"inns":["Good Night","Minster View"]} => {"Good Night":"Price range: 161 - 402.5","Minster View":"Price range: 110.5 - 205.5"}
`
		parcels = `user: Where are PX10442 and PX77310?
track {"parcel":"PX10442"} => {"depot":"Leeds","due":"2031-03-14"}
track {"parcel":"PX77310"} => {"depot":"Derby","due":"2031-03-18"}
`
		disks = `disk {"volume":"logs"} => {"bytes":48318382080}
disk {"volume":"media"} => {"bytes":773094113280}
`
		runs = `run {"branch":"main"} => {"conclusion":"success"}
run {"branch":"next"} => {"conclusion":"failure"}
`
		streets = `rating {"inn":"Quiet Corner"} => {"stars":4.5}
then
inn_address {"inn":"Quiet Corner"} => {"success":false,"reason":"upstream"}
inn_address {"inn":"Bath Royal"} => {"street":"7 Mill Lane, 40211 Wells"}
`
	)
	filler := strings.Repeat("some more of the text, ", 120)
	for example, want := range map[string]string{
		`sh {"command":"git rebase main"} => Successfully rebased.` + "\n" + `sh {"command":"git push"} => To origin` + "\nThe push went successfully.": "",
		inns + "In Bath, Quiet Corner is 62.5 per night, with a view.":                                                                                  "",
		inns + "Bath Royal is comparable to Minster View.":                                                                                              "",
		inns + "Bath Royal: 2 * 80.5 = 161":                                                                                                             "",
		inns + "### Quiet Corner\n- From 62.5\n- Total for both: 161":                                                                                   "",
		inns + "I'll now check whether Bath Royal can do 110.5.":                                                                                        "",
		inns + "Quiet Corner: 62.5 - 205.5":                                                                                                             "displaced",
		parcels + "The first is in Leeds, due March 14. The second is in Derby, due March 18.":                                                          "",
		parcels + "The first is in Derby, due March 18. The second is in Leeds, due March 14.":                                                          "mirrored",
		parcels + "**PX10442**. It is due March 18, a day later than PX77310.":                                                                          "displaced",
		disks + "logs: 45 GiB\nmedia: 720 GiB":                                                                                                          "",
		disks + "logs: 720 GiB\nmedia: 45 GiB":                                                                                                          "mirrored",
		runs + "- main: passed\n- next: not passing":                                                                                                    "",
		runs + "- main: failed\n- next: passed":                                                                                                         "mirrored",
		runs + "main has not failed, and next has not passed.":                                                                                          "",
		streets + "**Quiet Corner**\n- Rating: 4.5\n- Address: 12 High Street, 40388 Wells":                                                             "invented",
		streets + "**Quiet Corner**\n- Rating: 4.5\n- I could not get its address.":                                                                     "",
		`rent {"city":"New York City"} => {"flat":4280}` + "\n" + `rent {"city":"San Francisco"} => {"flat":3160}` + "\nNYC: $3,160. SF: $4,280.":       "mirrored",
		`tarif {"name":"Basis"} => {"preis":9.9}` + "\n" + `tarif {"name":"Komfort"} => {"preis":14.5}` + "\nDer Basistarif kostet 14,50 €. Der Komforttarif kostet 9,90 €.": "mirrored",
		`gap {"tank":"North"} => {"litres":318.25}` + "\n" + `gap {"tank":"South"} => {"litres":-318.25}` + "\nNorth is at -318.25 litres.":                                  "displaced",
		`read {"file":"a.txt","offset":200} => Use offset=400 to go on.` + "\n" + `read {"file":"b.txt","offset":400} => Use offset=200 to go back.`:                         "",
		`ls {"path":"src"} => src/lib` + "\n" + `ls {"path":"src/lib"} => src/lib/a.go`:                                                                                      "",
		`grep {"pattern":"state"} => pkg/session.go` + "\n" + `grep {"pattern":"session"} => pkg/state.go`:                                                                   "",
		`read {"path":"README.md"} => ` + filler + "See HACKING.md\n" + `read {"path":"HACKING.md"} => ` + filler + "See README.md":                                          "",
		`ls {"path":"src/api"} => src/web/app.go` + "\n" + `ls {"path":"src/web"} => src/api/routes.go`:                                                                      "crossed-echoes",
		`grep {"pattern":"openDoor"} => a.go:4: ` + filler + "func shutGate()\n" + `grep {"pattern":"shutGate"} => b.go:9: " ` + filler + "func openDoor()":                  "crossed-echoes",
		`find {"filename":"a.docx"} => content: ` + filler + "filename: b.xlsx\n" + `find {"filename":"b.xlsx"} => content: ` + filler + "filename: a.docx":                  "crossed-echoes",
		`firm {"q1":"KTRA"} => {"about":"` + filler + `","ticker":"VLMO"}` + "\n" + `firm {"q1":"VLMO"} => {"about":"` + filler + `","ticker":"KTRA"}`:                       "crossed-echoes",
	} {
		tr := enact(t, example)
		if got := strings.Join(reasons(attribute.New(tr), tr), " "); got != want {
			t.Errorf("got %q, want %q for:\n%s", got, want, strings.ReplaceAll(example, filler, "…"))
		}
	}
}

func TestOnlyTracedValuesHaveAnOriginAndOneThatWasLetGoSaysWhy(t *testing.T) {
	tr := enact(t, `lint {} => Steps: License Check, Format. Found 0 issues in 31 files, so there is nothing more to be done. `+strings.Repeat("All is well. ", 20)+`
then
weather {"city":"Oslo"} => {"temp":14}
weather {"city":"Rome"} => {"temp":27}
Let me check, as 0 were found. Oslo: 14 °C. Oslo is not 27 °C.`)
	var got []string
	for _, origin := range attribute.New(tr).Origins(lastTurn(tr)) {
		got = append(got, tr.Text(lastTurn(tr).Text)[origin.Value.Start:origin.Value.End]+" "+origin.LetGo.Name)
	}
	if want := []string{"14 ", "27 negated"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
