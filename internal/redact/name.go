package redact

import "strings"

// grade is how much a name says that its value is secret.
type grade uint8

const (
	untelling   grade = iota
	ifRandom          // key: secret if nobody could have made it up
	ifGenerated       // token: secret unless it reads as a word
	credential        // api_key: always secret
	password          // always secret, and it may be any word
)

var (
	wordGrades = map[string]grade{
		"pass": password, "pwd": password, "pw": password, "passphrase": password, "passcode": password, "passwords": password,
		"authorization": credential, "credential": credential, "credentials": credential, "creds": credential,
		"pin": ifGenerated, "otp": ifGenerated, "cvv": credential, "mnemonic": ifGenerated,
		"auth": ifGenerated, "bearer": ifGenerated, "jwt": ifGenerated, "pat": ifGenerated, "secrets": ifGenerated, "salt": ifGenerated,
		"cookie": ifGenerated, "cookies": ifGenerated, "sig": ifGenerated, "signature": ifGenerated,
		"requirepass": password, "masterauth": password, "sshpass": password, "rootpw": password, "bindpw": password,
		"dbpass": password, "storepass": password, "keypass": password, "psk": credential,
	}
	// These make a key or a token a credential.
	granting = setOf(`api access secret private priv account auth license licence signing encryption master app application client
		shared subscription refresh bearer session bot service admin security oauth deploy`)
	// These make it something else.
	notGranting = setOf(`public pub publishable primary foreign sort partition cache idempotency object map row gpg
		page next continuation pagination cancellation eos bos pad unk sep per max first last proxy`)
	// After a telling word, these name something about the secret.
	aboutSecret = setOf(`file files path dir name names id ids url uri endpoint host port type kind format method mode provider scheme
		count length len size limit max min budget usage used ref env var field header prefix policy pattern regex hint label
		prompt error message required enabled expiry expires expiration ttl timeout lifetime at date time age arn version
		algorithm stdin helper command store user username email domain scope scopes rate status source style`)
	// After a telling word, these name the same secret.
	sameSecret = setOf(`base value data hash plain plaintext text string b64 base64 hex confirm confirmation old new prod production
		staging dev test`)
)

// gradeOf judges a name such as DB_PASSWORD, x-api-key or spring.datasource.password by its words.
func gradeOf(name string) grade {
	g, previous := untelling, ""
	for rest := name; rest != ""; {
		if rest[0] == '.' {
			g = untelling // auth.go is a file, and token.kind is no token.
		}
		var word string
		word, rest = cutWord(rest)
		switch own := gradeOfWord(previous, word); {
		case own != untelling:
			g = max(g, own)
		case g == untelling || word == "" || sameSecret[word] || isDigit(word[0]):
		case aboutSecret[word]:
			g = untelling
		default:
			g = min(g, ifGenerated)
		}
		previous = word
	}
	return g
}

func gradeOfWord(previous, word string) grade {
	word = strings.TrimRight(word, "0123456789")
	switch {
	case strings.HasSuffix(word, "password"), strings.HasSuffix(word, "passwd"):
		return password
	case strings.HasSuffix(word, "secret"):
		return credential
	case notGranting[previous] && word != "authorization":
		return untelling
	}
	for _, noun := range [...]string{"key", "keys", "token", "tokens"} {
		qualifier, found := strings.CutSuffix(word, noun)
		switch {
		case !found:
		case granting[qualifier], qualifier == "" && granting[previous]:
			return credential
		case noun == "token", word == "key" && previous != "":
			return ifGenerated
		case qualifier == "":
			return ifRandom
		}
	}
	return wordGrades[word]
}

// cutWord takes a name's first word, in lower case: "api" of APIKey, apiKey and _API_KEY.
func cutWord(name string) (word, rest string) {
	name = strings.TrimLeft(name, "_-.")
	end := min(1, len(name))
	for ; end < len(name) && isAlphanumeric(name[end]); end++ {
		if isUpper(name[end]) && (!isUpper(name[end-1]) || isLower(byteAt(name, end+1))) {
			break
		}
	}
	return strings.ToLower(name[:end]), name[end:]
}
