name: Farol
description: Checks that a site's WebMCP tools reach its visitors, and annotates what is wrong.
branding:
  icon: sun
  color: yellow

inputs:
  url:
    description: The address or the folder of built files to scan. Leave it out to use `urls` in farol.toml.
  as-origin:
    description: The production address, so that a build is judged with its real token.
  min-score:
    description: Fail under this score, from 0 to 100.
  fail-on:
    description: Fail on a finding this grave or graver (note, warning or error).
  baseline:
    description: A JSON report. Only new findings and lost tools fail.
  header:
    description: Headers for the scanned site alone, one on each line. Pass them from secrets.
  cookie:
    description: Cookies for the scanned site alone. Pass them from secrets.
  args:
    description: Any other options of `farol scan`, separated by spaces.
  working-directory:
    description: Where to run, and so where farol.toml is.
    default: .

outputs:
  score:
    description: The lowest score of the sites, or empty when one has none.
    value: ${{ steps.scan.outputs.score }}
  report:
    description: The path of the JSON report.
    value: ${{ steps.scan.outputs.report }}
  sarif:
    description: The path of the SARIF log, for github/codeql-action/upload-sarif.
    value: ${{ steps.scan.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        echo "hash=$(find . -type f -not -path './.git/*' -not -path './target/*' -print0 | sort -z | xargs -0 cat | git hash-object --stdin)" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/farol/bin
        key: farol-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --force --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/farol"
    # Saved now, since a failed check would skip a later step.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/farol/bin
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - id: scan
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        URL: ${{ inputs.url }}
        ARGS: ${{ inputs.args }}
        AS_ORIGIN: ${{ inputs.as-origin }}
        MIN_SCORE: ${{ inputs.min-score }}
        FAIL_ON: ${{ inputs.fail-on }}
        BASELINE: ${{ inputs.baseline }}
        HEADER: ${{ inputs.header }}
        COOKIE: ${{ inputs.cookie }}
      run: |
        for name in AS_ORIGIN MIN_SCORE FAIL_ON BASELINE HEADER COOKIE; do
          if [ -n "${!name}" ]; then export "FAROL_$name=${!name}"; fi
        done
        read -r -d '' -a args <<< "$ARGS" || true
        out=$(mktemp -d "$RUNNER_TEMP/farol-XXXXXX")
        status=0
        "$RUNNER_TEMP/farol/bin/farol" scan ${URL:+"$URL"} "${args[@]}" --format github \
          --save "markdown=$GITHUB_STEP_SUMMARY" --save "json=$out/report.json" --save "sarif=$out/farol.sarif" || status=$?
        if [ -f "$out/report.json" ]; then
          {
            echo "score=$(jq '[.] | flatten | map(.score) | min // empty' "$out/report.json")"
            echo "report=$out/report.json"
            echo "sarif=$out/farol.sarif"
          } >> "$GITHUB_OUTPUT"
        fi
        exit "$status"
