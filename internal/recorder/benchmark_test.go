package recorder

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// model thinks for 20 ms, and then answers whole, or in 50 events that are 10 ms apart.
func model(w http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	time.Sleep(20 * time.Millisecond)
	if r.URL.Path == "/whole" {
		fmt.Fprintf(w, `{"content":%q}`, strings.Repeat("word ", 200))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for range 50 {
		fmt.Fprintf(w, "data: {\"delta\":%q}\n\n", strings.Repeat("word ", 30))
		w.(http.Flusher).Flush()
		time.Sleep(10 * time.Millisecond)
	}
}

// timeRequest gives the times to the first byte of the body and to its last.
func timeRequest(b *testing.B, url, body string) (first, last time.Duration) {
	began := time.Now()
	response, err := open(b.Context(), url, body, "Authorization: Bearer sk-0123456789abcdef")
	if err != nil {
		b.Error(err)
		return 0, 0
	}
	defer response.Body.Close()
	_, err = io.ReadFull(response.Body, make([]byte, 1))
	first = time.Since(began)
	if _, broken := io.Copy(io.Discard, response.Body); err != nil || broken != nil {
		b.Error(err, broken)
	}
	return first, time.Since(began)
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// BenchmarkBesideDirect takes turns with a direct connection, and reports medians. Each client starts 2 ms after the last.
func BenchmarkBesideDirect(b *testing.B) {
	for _, c := range []struct {
		path               string
		kilobytes, clients int
	}{{"/whole", 20, 1}, {"/whole", 500, 1}, {"/stream", 20, 1}, {"/stream", 500, 1}, {"/stream", 20, 200}} {
		b.Run(fmt.Sprintf("%s/%dKB/%d", c.path[1:], c.kilobytes, c.clients), func(b *testing.B) {
			out, err := os.Create(filepath.Join(b.TempDir(), "recording.jsonl"))
			if err != nil {
				b.Fatal(err)
			}
			defer out.Close()
			direct := standIn(b, model).URL
			recorded := startOn(b, out, pointedAt(direct), func(err error) { b.Error(err) }).URLs()[0].Value
			body := "[" + strings.Repeat(`{"role":"user","content":"`+strings.Repeat("word ", 194)+`"},`, c.kilobytes) + "0]"
			var mutex sync.Mutex
			firsts, lasts := map[string][]time.Duration{}, map[string][]time.Duration{}
			for b.Loop() {
				for _, url := range []string{direct, recorded} {
					var clients sync.WaitGroup
					for range c.clients {
						clients.Go(func() {
							first, last := timeRequest(b, url+c.path, body)
							mutex.Lock()
							defer mutex.Unlock()
							firsts[url], lasts[url] = append(firsts[url], first), append(lasts[url], last)
						})
						time.Sleep(2 * time.Millisecond)
					}
					clients.Wait()
				}
			}
			b.ReportMetric(median(firsts[direct]), "ms-first-direct")
			b.ReportMetric(median(firsts[recorded])-median(firsts[direct]), "ms-first-added")
			b.ReportMetric(median(lasts[recorded])-median(lasts[direct]), "ms-last-added")
		})
	}
}
