apiVersion: v1
items:
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    annotations:
      firn.dev/record: v1 number=7 version=-2314459788669471271 ceiling=1748736000700
        released=true heartbeat=1748736000800 zone=eu-west-1a holder=orders-1%2F41+%7E1%3Ad0ao4ung%3Ambcw9hbz%3A0
    labels:
      firn.dev/ledger: firn-orders-1c168adb00d208e4
    name: firn-orders-1c168adb00d208e4-7
    namespace: shop
  spec: {}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    annotations:
      firn.dev/record: v1 number=8 version=3600446696234097628 ceiling=1748736020000
        released=false heartbeat=1748736000000 zone= holder=caisse+n%C2%B02+%3D+%E9%9B%AA%2B100%25%2F42+%7E1%3Ab8eesv33%3Ambcw9hbz%3A1
    labels:
      firn.dev/ledger: firn-orders-1c168adb00d208e4
    name: firn-orders-1c168adb00d208e4-8
    namespace: shop
  spec: {}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    annotations:
      firn.dev/record: v1 number=9 version=-4702755034037481798 ceiling=9223372036854775807
        released=false heartbeat=1748736000000 zone= holder=firn_next_id%28%29
    labels:
      firn.dev/ledger: firn-orders-1c168adb00d208e4
    name: firn-orders-1c168adb00d208e4-9
    namespace: shop
  spec: {}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    annotations:
      firn.dev/record: v1 bits=41/10/12 epoch=2025-01-01T00:00:00Z
    labels:
      firn.dev/ledger: firn-orders-1c168adb00d208e4
    name: firn-orders-1c168adb00d208e4-layout
    namespace: shop
  spec: {}
kind: List
