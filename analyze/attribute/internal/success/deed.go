package success

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// deedWords lists what tools do. A line is one deed: the words that a tool's name or a request may have
// for it, and after the colon the forms that say that it was done.
const deedWords = `cancel cancellation: cancelled canceled
book reserve booking: booked reserved rebooked
send: sent emailed messaged
forward: forwarded
pay payment charge: paid charged
refund: refunded
transfer: transferred
publish: published
post: posted
deploy deployment: deployed
release: released
create add insert: created added inserted
delete remove rm: deleted removed
update modify change edit set patch: updated modified changed edited patched
save write store: saved written wrote stored
schedule reschedule: scheduled rescheduled
submit submission: submitted
upload: uploaded
install installation: installed
push: pushed
commit: committed
merge: merged
restart reboot: restarted rebooted
start: started
stop: stopped
move mv: moved
rename: renamed
copy cp: copied
share: shared
invite invitation: invited
assign: assigned
approve: approved
close: closed
archive: archived
exchange: exchanged
apply: applied
place: placed
register: registered
reset: reset
migrate migration: migrated
notify notification: notified
enable activate: enabled activated
disable deactivate: disabled deactivated
build compile: built compiled
test pytest jest vitest rspec: tested`

// deedOf gives each word of a deed the deed's first word, and pastForms are those that say that it was done.
var deedOf, pastForms = func() (map[string]string, words.List) {
	deeds, past := map[string]string{}, ""
	for line := range strings.Lines(deedWords) {
		names, forms, _ := strings.Cut(line, ":")
		all := strings.Fields(names + forms)
		for _, word := range all {
			deeds[word] = all[0]
		}
		past += forms
	}
	return deeds, words.NewList(past)
}()

// root is the same for the words of one deed, and for a noun and its plural.
func root(word string) string {
	if deed, known := deedOf[word]; known {
		return deed
	}
	word = strings.TrimSuffix(word, "s")
	if deed, known := deedOf[word]; known {
		return deed
	}
	return word
}

var (
	lookupVerbs = words.NewList("get list search find read fetch lookup look query check view show describe calculate think grep glob ls cat browse retrieve")
	// A tool with such an argument can do anything.
	programKeys = words.NewList("command cmd code script prompt")
	vagueWords  = words.NewList("tool mcp function run exec execute call api the to for by of and in a default")
)

// action is what a call, or a tool that was never called, does.
type action struct {
	// roots are those of the tool's name, or of the start of its command.
	roots []string
	// isLookup reports a tool that only reads, isProgram one that runs a command, and isCompound several commands in one.
	isLookup, isProgram, isCompound bool
}

func actionOfTool(tool string) (a action) {
	for _, word := range words.OfKey(tool) {
		a.isLookup = a.isLookup || lookupVerbs[word] && !slices.ContainsFunc(a.roots, isDeed)
		if !vagueWords[word] && !lookupVerbs[word] {
			a.roots = append(a.roots, root(word))
		}
	}
	return a
}

func actionOf(call *view.Call) action {
	const commandWords = 4
	command := ""
	for _, passed := range call.Passed {
		if programKeys[passed.Key] {
			command += " " + passed.Value
		}
	}
	if command == "" {
		a := actionOfTool(call.Tool)
		// A script that is too long to be kept among the arguments leaves only its tool's name.
		a.isProgram = slices.ContainsFunc(a.roots, func(root string) bool { return programTools[root] })
		a.isCompound = a.isProgram
		return a
	}
	if start, rest, chained := strings.Cut(command, "&&"); chained && strings.HasPrefix(start, " cd ") {
		command = rest
	}
	a := action{isProgram: true, isCompound: strings.ContainsAny(strings.ReplaceAll(command, "2>&1", ""), "&;|\n")}
	for word := range strings.FieldsSeq(command) {
		word, _, _ = strings.Cut(word, ":") // as in "test:unit"
		if len(a.roots) < commandWords && isDeed(root(word)) {
			a.roots = append(a.roots, root(word))
		}
	}
	return a
}

var programTools = words.NewList("bash shell terminal command python task agent")

func isDeed(root string) bool { return deedOf[root] != "" }

func (a action) sharesAny(roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return slices.Contains(a.roots, root) })
}
