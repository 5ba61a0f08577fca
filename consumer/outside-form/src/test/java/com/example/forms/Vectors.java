package com.example.forms;

/** The id 8388636672 in its outside forms, under the keys of the tests. */
final class Vectors {

	static final long NUMBER = 8388636672L;

	static final String KEY = "AAECAwQFBgcICQoLDA0ODw==";

	static final String ORDER = "ord_4wj80w9t6jter3hq612aredpkh";

	static final String ORDER_UNDER_THE_OLDER_KEY = "ord_1fgjramkc2zekw032vzwtzb1mr";

	static final String EVENT = "evt_0000007t00w00";

	private Vectors() {
	}

}
