package com.example.pod;

import java.nio.file.Path;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.KubernetesServer;
import org.junit.jupiter.api.Test;

import org.springframework.boot.SpringApplication;

import static org.assertj.core.api.Assertions.assertThat;

class PodTests {

	@Test
	void claimsAndReleasesUnderTheManualsRole() throws Exception {
		KubernetesServer server = KubernetesServer.startOrSkip();
		try {
			server.operate("kubectl create namespace shop");
			server.apply(KubernetesServer.blockOf(Path.of("../../docs/ledgers.md"), "kind: Role\n"), "-n shop");
			server.pod("shop", "orders").forEach(System::setProperty);
			int number;
			try (var context = SpringApplication.run(PodApplication.class, "--firn.node.source=kubernetes")) {
				SnowflakeGenerator ids = context.getBean(SnowflakeGenerator.class);
				number = ids.layout().decode(ids.nextId()).node();
				assertThat(context.getBean(Ledger.class).records(new Namespace("default")))
					.extracting(NodeRecord::number)
					.containsExactly(number);
			}
			assertThat(server.operate("kubectl get leases -n shop -o json")).contains("number=" + number + " ",
					"released=true");
		}
		finally {
			server.closeWithEtcd();
		}
	}

}
