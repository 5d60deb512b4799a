# A job to extend. It fails a change to Kubernetes manifests that would not fit the cluster, or would harm it.
# It needs STOWAGE_IMAGE, STOWAGE_MANIFESTS, and either STOWAGE_SERVER, STOWAGE_TOKEN and STOWAGE_CLUSTER, or STOWAGE_DUMP.
.stowage-gate:
  image:
    name: $STOWAGE_IMAGE
    entrypoint: ['']
  variables:
    STOWAGE_NAMESPACE: default
    STOWAGE_MAX_AGE: 1h
    STOWAGE_FAIL_ON: downtime,lasting-harm,preemption,weak-snapshot,error,max-replicas-beyond-capacity
  script:
    # Every variable is quoted, so none is ever read as code.
    - |
      gate() {
        stowage fit --filename="$STOWAGE_MANIFESTS" --recursive --namespace="$STOWAGE_NAMESPACE" \
          --regressions-only --max-age="$STOWAGE_MAX_AGE" --fail-on="$STOWAGE_FAIL_ON" \
          ${STOWAGE_DUMP:+"--from=$STOWAGE_DUMP"} ${STOWAGE_IGNORE_FILE:+"--ignore-file=$STOWAGE_IGNORE_FILE"} \
          --output="$1" </dev/null
      }
      status=0
      gate markdown >stowage.md || status=$?
      cat stowage.md
      if [ "$status" -lt 2 ]; then gate junit >stowage.xml 2>/dev/null || status=$?; fi
      exit "$status"
  artifacts:
    when: always
    expose_as: Stowage
    paths: [stowage.md]
    reports:
      junit: stowage.xml
