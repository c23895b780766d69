package trace

import (
	"reflect"
	"testing"
)

// A field that Pack does not know would be lost only in a busy log, where nobody would see why.
func TestPackKnowsEveryField(t *testing.T) {
	for kind, known := range map[reflect.Type]int{
		reflect.TypeFor[Trace](): 36, reflect.TypeFor[Turn](): 12, reflect.TypeFor[Call](): 10, reflect.TypeFor[Result](): 12,
		reflect.TypeFor[Builder](): 17, reflect.TypeFor[openCalls](): 7, reflect.TypeFor[texts](): 5,
		reflect.TypeFor[Place](): 3, reflect.TypeFor[Rewrite](): 3, reflect.TypeFor[Referral](): 2, reflect.TypeFor[Run](): 5,
	} {
		if kind.NumField() != known {
			t.Errorf("%s has %d fields, and pack.go was written for %d: bring it up to date, and then this count", kind, kind.NumField(), known)
		}
	}
}
