package dev.firn.id.released;

import org.junit.jupiter.api.Test;

/** The rest of {@link ReleasedStoresIT}, on the servers that are slow to start. */
class ReleasedSlowStoresIT {

	@Test
	void mongoDocumentsOpenWhole() throws Exception {
		ReleasedLedger.assertOpensWhole(Release.SECOND, new MongoStore());
	}

	@Test
	void leasesOpenWhole() throws Exception {
		ReleasedLedger.assertOpensWhole(Release.SECOND, new KubernetesStore());
	}

}
