package com.example.library;

import dev.firn.id.entity.BlockId;

import org.springframework.data.annotation.Id;

record Member(@Id @BlockId("members") MemberId id, MemberId sponsor) {
}
