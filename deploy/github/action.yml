name: Stowage gate
description: Fails a change to Kubernetes manifests that would not fit the cluster, or would harm it

inputs:
  manifests:
    description: The rendered manifests, as a file or a folder
    required: true
  namespace:
    description: The namespace of whatever names none
    default: default
  server:
    description: The Stowage server's address
  token:
    description: A token that may read the cluster
  cluster:
    description: The cluster's name on the server
  dump:
    description: A dump or an exported snapshot, in place of a server
  max-age:
    description: An older snapshot is an error
    default: 1h
  fail-on:
    description: What fails the gate, beside a workload that does not fit
    default: downtime,lasting-harm,preemption,weak-snapshot,error,max-replicas-beyond-capacity
  ignore-file:
    description: A file of findings to accept, each with its reason
  install:
    description: Whether to build the command line from the action's own revision. Say false if it is on the PATH
    default: 'true'

outputs:
  report:
    description: The path of the report in Markdown, which is also the job's summary
    value: ${{ steps.gate.outputs.report }}
  sarif:
    description: The path of the SARIF file; empty after an error
    value: ${{ steps.gate.outputs.sarif }}

# An input reaches a script only as an environment variable, so none is ever read as code.
runs:
  using: composite
  steps:
    - name: Install Stowage
      if: inputs.install == 'true'
      shell: bash
      run: |
        prefix=$(mktemp -d "$RUNNER_TEMP/stowage.XXXXXX")
        cd "$GITHUB_ACTION_PATH/../.."
        npm ci --ignore-scripts --no-audit --no-fund
        tarball=$(npm pack --silent --pack-destination "$prefix" | tail -n 1)
        npm install --global --prefix "$prefix" --ignore-scripts --no-audit --no-fund "$prefix/$tarball"
        echo "$prefix/bin" >>"$GITHUB_PATH"

    - name: Judge the change
      id: gate
      shell: bash
      env:
        STOWAGE_SERVER: ${{ inputs.server }}
        STOWAGE_TOKEN: ${{ inputs.token }}
        STOWAGE_CLUSTER: ${{ inputs.cluster }}
        STOWAGE_MANIFESTS: ${{ inputs.manifests }}
        STOWAGE_NAMESPACE: ${{ inputs.namespace }}
        STOWAGE_DUMP: ${{ inputs.dump }}
        STOWAGE_MAX_AGE: ${{ inputs.max-age }}
        STOWAGE_FAIL_ON: ${{ inputs.fail-on }}
        STOWAGE_IGNORE_FILE: ${{ inputs.ignore-file }}
      run: |
        gate() {
          stowage fit --filename="$STOWAGE_MANIFESTS" --recursive --namespace="$STOWAGE_NAMESPACE" \
            --regressions-only --max-age="$STOWAGE_MAX_AGE" --fail-on="$STOWAGE_FAIL_ON" \
            ${STOWAGE_DUMP:+"--from=$STOWAGE_DUMP"} ${STOWAGE_IGNORE_FILE:+"--ignore-file=$STOWAGE_IGNORE_FILE"} \
            --output="$1" </dev/null
        }
        folder=$(mktemp -d "$RUNNER_TEMP/stowage.XXXXXX")
        status=0
        gate markdown >"$folder/stowage.md" || status=$?
        tee -a "$GITHUB_STEP_SUMMARY" <"$folder/stowage.md"
        echo "report=$folder/stowage.md" >>"$GITHUB_OUTPUT"
        if ((status < 2)); then
          gate sarif >"$folder/stowage.sarif" 2>/dev/null || status=$?
          if [[ -s $folder/stowage.sarif ]]; then echo "sarif=$folder/stowage.sarif" >>"$GITHUB_OUTPUT"; fi
        fi
        exit "$status"
