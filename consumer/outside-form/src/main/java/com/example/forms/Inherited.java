package com.example.forms;

import dev.firn.id.entity.SnowflakeRef;

import org.springframework.web.bind.annotation.GetMapping;

interface Inherited {

	@GetMapping("/bare/inherited")
	@SnowflakeRef
	Long inherited();

}
