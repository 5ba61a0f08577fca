package dev.firn.drill;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

import dev.firn.id.servers.Child;

/** nginx on the sample's own nginx.conf, with nothing changed but the ports. */
final class Nginx {

	/** All that needs no root, and a header that tells the drills which node answered. */
	private static final String FRAME = """
			daemon off;
			pid nginx.pid;
			error_log stderr;
			events {}
			http {
				access_log off;
				client_body_temp_path body;
				proxy_temp_path proxy;
				fastcgi_temp_path fastcgi;
				uwsgi_temp_path uwsgi;
				scgi_temp_path scgi;
				# Under root, the workers may not be allowed into this directory.
				proxy_max_temp_file_size 0;
				add_header X-Tried $upstream_addr;
			%s}
			""";

	private Nginx() {
	}

	/** Takes the ports that stand for 8080, 8081, 8082 and 8083. */
	static Child start(List<Integer> ports) throws IOException {
		Path directory = Child.directory("nginx");
		String site = Pattern.compile(":808([0-3])")
			.matcher(Files.readString(Path.of("nginx.conf")))
			.replaceAll((port) -> ":" + ports.get(Integer.parseInt(port.group(1))));
		Files.writeString(directory.resolve("nginx.conf"), FRAME.formatted(site));
		Child nginx = new Child(
				List.of(Child.program("nginx"), "-e", "stderr", "-p", directory.toString(), "-c", "nginx.conf"),
				Map.of(), directory.resolve("nginx.log"));
		nginx.await("nginx", () -> Files.exists(directory.resolve("nginx.pid")));
		return nginx;
	}

}
