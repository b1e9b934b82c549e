name: rulewright
description: Checks the packs of a tabletop game, marks their mistakes in pull requests, and plays their scenarios.
branding: {icon: book-open, color: purple}

inputs:
  paths:
    description: Packs, campaigns or folders to search, one on each line.
    default: .
  strict:
    description: With `true`, warnings fail too.
    default: "false"
  test:
    description: With `false`, no scenario is played.
    default: "true"
  smoke:
    description: With `true`, every entry and action is also played in every mode.
    default: "false"
  fail-under:
    description: The percentage of scripts and branches that the scenarios must reach.
    default: ""
  sarif-file:
    description: Where to write the mistakes as SARIF as well.
    default: ""
  junit-file:
    description: Where to write the results of the scenarios as JUnit XML as well.
    default: ""
  python-version:
    description: The Python to run on, 3.11 or later. The job's own Python is left as it is.
    default: "3.13"

# Inputs reach the shell only as variables, so none can be taken for a command. With -P, Python imports nothing from
# the repository that is being checked.
runs:
  using: composite
  steps:
    # On a self-hosted runner, setup-python's Python starts only with the environment that it sets. So it may set that,
    # and the step after it gives the job's own back.
    - name: Note the job's own Python
      shell: bash
      run: |
        for name in pythonLocation Python{,2,3}_ROOT_DIR PKG_CONFIG_PATH LD_LIBRARY_PATH; do
          # Windows ignores the letter case of a name, and its bash does not.
          capitals=$(echo "$name" | tr '[:lower:]' '[:upper:]')
          echo "$name=${!name:-${!capitals}}"
        done > "$RUNNER_TEMP/rulewright-env"
        path=$PATH
        # Git Bash puts its own folders first, of which ~/bin is the last.
        if [ "$RUNNER_OS" = Windows ]; then path=$(cygpath --windows --path "${PATH#*"$HOME/bin:"}"); fi
        echo "$path" > "$RUNNER_TEMP/rulewright-path"

    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}

    - id: install
      name: Install rulewright
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        cat "$RUNNER_TEMP/rulewright-env" >> "$GITHUB_ENV"
        cat "$RUNNER_TEMP/rulewright-path" >> "$GITHUB_PATH"
        echo "libraries=$LD_LIBRARY_PATH" >> "$GITHUB_OUTPUT"
        "$PYTHON" -P -m venv "$RUNNER_TEMP/rulewright"
        python="$RUNNER_TEMP/rulewright/bin/python"
        if [ "$RUNNER_OS" = Windows ]; then python="$RUNNER_TEMP/rulewright/Scripts/python"; fi
        "$python" -P -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - name: Fetch, check and test
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        PATHS: ${{ inputs.paths }}
        STRICT: ${{ inputs.strict }}
        TEST: ${{ inputs.test }}
        SMOKE: ${{ inputs.smoke }}
        FAIL_UNDER: ${{ inputs.fail-under }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        JUNIT_FILE: ${{ inputs.junit-file }}
      run: |
        for flag in "$STRICT" "$TEST" "$SMOKE"; do
          if [ "$flag" != true ] && [ "$flag" != false ]; then
            echo "::error::strict, test and smoke must each be true or false"
            exit 2
          fi
        done
        if [ "$TEST" = false ] && [ "$SMOKE$FAIL_UNDER$JUNIT_FILE" != false ]; then
          echo "::error::smoke, fail-under and junit-file need test to be true"
          exit 2
        fi
        paths=(--)
        while read -r path; do
          if [ -n "$path" ]; then paths+=("$path"); fi
        done <<< "${PATHS//$'\r'/}"
        if [ ${#paths[@]} = 1 ]; then paths+=(.); fi
        checking=("$PYTHON" -P -m rulewright check)
        testing=("$PYTHON" -P -m rulewright test)
        if [ "$STRICT" = true ]; then checking+=(--strict); fi
        if [ "$SMOKE" = true ]; then testing+=(--smoke); fi
        if [ -n "$FAIL_UNDER" ]; then testing+=("--fail-under=$FAIL_UNDER"); fi

        status=0
        # Apart from the annotations, the log holds the packs' own words, which the runner must not take for commands.
        resume=$("$PYTHON" -P -c 'import secrets; print(secrets.token_hex())')
        echo "::stop-commands::$resume"
        for path in "${paths[@]:1}"; do "$PYTHON" -P -m rulewright install -- "$path" 2>&1 || status=$?; done
        echo "::$resume::"
        "${checking[@]}" --format github "${paths[@]}" || status=$?
        # The first word has been seen in the log by now.
        resume=$("$PYTHON" -P -c 'import secrets; print(secrets.token_hex())')
        echo "::stop-commands::$resume"
        if [ -n "$SARIF_FILE" ]; then "${checking[@]}" --format sarif "${paths[@]}" > "$SARIF_FILE" || status=$?; fi
        if [ "$TEST" = true ]; then "${testing[@]}" "${paths[@]}" || status=$?; fi
        if [ -n "$JUNIT_FILE" ]; then "${testing[@]}" --format junit "${paths[@]}" > "$JUNIT_FILE" || status=$?; fi
        echo "::$resume::"
        exit "$status"
