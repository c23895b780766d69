package tap

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

func TestStructuredContentIsAddedOnlyWhereItHidesNothing(t *testing.T) {
	const caption = `{"type":"text","text":"The east gate"}`
	for name, c := range map[string]struct{ blocks, wantResult string }{
		"texts":              {caption + "," + caption, "The east gate\nThe east gate"},
		"an image":           {blocks: caption + `,{"type":"image","data":"AAAA","mimeType":"image/png"}`},
		"audio":              {blocks: `{"type":"audio","data":"AAAA","mimeType":"audio/wav"}`},
		"a resource":         {blocks: `{"type":"resource","resource":{"uri":"file:///gate","text":"shut"}}`},
		"a link":             {blocks: caption + `,{"type":"resource_link","uri":"file:///gate","name":"gate"}`},
		"an unknown block":   {blocks: `{"type":"map","text":"A map","tiles":[1]}`},
		"text for one party": {blocks: `{"type":"text","text":"Saved.","annotations":{"audience":["user"]}}`},
	} {
		a := newAliaser()
		a.request(`{"id":1,"method":"tools/call","params":{"name":"look","arguments":{"request_alias":"east"}}}`)
		result := tape.Parse(a.reply(`{"id":1,"result":{"content":[` + c.blocks + `]}}`)).Get("result")
		content, structured := result.Get("content"), result.Get("structuredContent")
		if structured.Exists() != (c.wantResult != "") || structured.Get("result").Str() != c.wantResult {
			t.Errorf("%s: the structured content is %s", name, structured.Raw())
		}
		if !strings.HasSuffix(content.Raw(), c.blocks+"]") || !strings.Contains(content.At(0).Get("text").Str(), `"east"`) {
			t.Errorf("%s: the content is %s", name, content.Raw())
		}
	}
}

func TestContentThatIsNoListPassesUnchanged(t *testing.T) {
	const reply = `{"id":1,"result":{"content":"shut"}}`
	a := newAliaser()
	a.request(`{"id":1,"method":"tools/call","params":{"name":"look"}}`)
	if got := a.reply(reply); got != reply {
		t.Errorf("got %s", got)
	}
}
